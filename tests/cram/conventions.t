The version, and help in either spelling:

  $ scars --version
  scars \d+\.\d+\.\d+ (re)
  $ scars help show | head -1
  Usage: scars show [OPTIONS] ID
  $ scars hook-run -h | head -1
  Usage: scars hook-run [OPTIONS] {SessionStart|UserPromptSubmit}

Wrong usage is status 2, with a suggestion:

  $ scars stauts
  Usage: scars [OPTIONS] COMMAND [ARGS]...
  Try 'scars --help' for help.
  
  Error: No such command 'stauts'. Did you mean stat* (glob)
  [2]
  $ scars list 2>&1 | tail -1
  Error: No such command 'list'. Did you mean lessons?

Bad input is status 1, and says what to do:

  $ scars status
  scars: there is no memory-config.json here or above; run `scars init`, or name a workspace with --root
  [1]
