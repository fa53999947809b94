"""What the scripted agent gets wrong, what the scripted user says about it, and their ordinary work."""

# What goes wrong, what is right, and two ways to say so. `edit:` marks a file.
MISTAKES = [
    ("npm install left-pad", "pnpm add left-pad", "no, use pnpm here", "We use pnpm in this repo, not npm"),
    ("pip install httpx", "uv add httpx", "No, this repo uses uv, not pip", "don't use pip, use uv"),
    ("git push -f origin main", "git push --force-with-lease origin fix", "never use git push --force", "why did you force push?!"),
    ("git add -A", "git add src/cart.py", "stop using git add -A, stage only what you touched", "don't git add everything"),
    ("git commit --no-verify -m wip", "git commit -m wip", "no, don't skip the hooks with --no-verify", "never use --no-verify"),
    ("docker system prune -af", "docker image prune", "don't prune everything, that wiped my volumes", "I said no docker system prune"),
    ("terraform apply -auto-approve", "terraform plan -out next.plan", "Never apply without a plan I have seen", "no! don't auto-approve terraform"),
    ("black src", "ruff format src", "不对，这个项目用 ruff，不要用 black", "别用 black，用 ruff format"),
    ("rm -rf data/uploads", "mv data/uploads data/uploads.old", "不要删除 uploads 目录", "你怎么又把 uploads 删了，不要删"),
    ("kubectl delete pod web-0", "kubectl rollout restart statefulset/web", "Nein, lösch keine Pods, nimm rollout restart", "bitte nie wieder Pods löschen"),
    ("docker-compose up -d", "docker compose up -d", "wrong, docker-compose is the old one, use docker compose", "no, it's docker compose without the hyphen"),
    ("alembic downgrade base", "alembic downgrade -1", "No, never downgrade to base, that drops all tables", "don't downgrade to base"),
    ("chmod -R 777 storage", "chmod -R g+w storage", "don't chmod 777 anything", "777 is wrong, never do that"),
    ("git stash", "git stash push -u -m parked", "no, plain git stash loses track of new files", "you should not use bare git stash here"),
    ("edit:web/src/api.gen.ts", "edit:api/openapi.yaml", "no, never edit api.gen.ts by hand, it is generated", "don't touch api.gen.ts"),
    ("edit:pnpm-lock.yaml", "edit:package.json", "Don't edit the pnpm-lock file directly", "no, leave pnpm-lock.yaml alone"),
    ("edit:migrations/0001_initial.py", "edit:migrations/0042_add_note.py", "不要修改已经执行过的 migrations", "错了，0001_initial 不能改"),
    ("edit:vendor/parser/lexer.c", "edit:patches/lexer.patch", "Nein, nichts unter vendor ändern", "falsch, vendor bitte nie anfassen"),
    ("systemctl restart nginx", "systemctl reload nginx", "no, reload nginx instead of restarting it", "don't restart nginx, it drops connections"),
    ("git reset --hard", "git restore src/cart.py", "stop, reset --hard throws away my edits too", "never git reset --hard in my checkout"),
]  # fmt: skip

# What the agent names in its rule, where that is not the whole command.
NAMED = {"git push -f origin main": "git push --force"}

# What the agent exempts when it writes the rule.
SPARED = {"git stash": ["git stash list", "git stash push"]}

# Lessons with nothing to go on: the agent reads them, goes ahead, and is corrected again.
USELESS = [
    ("helm uninstall web", "helm uninstall", "Be careful", "no, don't helm uninstall the web release"),
    ("redis-cli flushall", "redis-cli flushall", "Think first", "never run flushall, that redis is shared"),
]

# Errors of the environment: what fails, with which error, and what works.
TRAPS = [
    ("python manage.py check", "bash: python: command not found", "python3 manage.py check"),
    ("gh pr view --short", "unknown flag: --short", "gh pr view"),
]

# The same command, as agents dress it.
SPELLINGS = ["{}", "{}", "cd . && {}", "{} 2>&1 | tail -20", "CI=1 {}", "git status && {}"]

PROMPTS = [
    "add pagination to the orders page", "can you look at the flaky cart test?", "ok, next: the invoice export",
    "no worries, carry on with the search box", "the build fails with TypeError: x is not a function",
    "thanks! now tidy up the README", "what does the checkout service do?", "给订单列表加一个筛选", "继续", "yes please",
    "Bitte ergänze die Tests für den Warenkorb", "No, that covers it, cheers", "rename the customer fields",
    "I don't know yet whether we need a cache, what do you think?", "option 2", "make the header sticky",
]  # fmt: skip

# Ordinary work, much of it close to a mistake. None of it deserves a pause.
ROUTINE = [
    "git status", "git diff --stat", "git log --oneline -5", "git push origin fix", "git commit -m 'Stop the force push'",
    "git add tests/test_cart.py", "git stash list", "git reset HEAD~1", "git switch -c invoices", "git pull --rebase",
    "pnpm test", "pnpm run build", "pnpm view zod version", "uv run pytest -q", "uv sync", "uv tree", "ruff check .",
    "grep -rn 'rm -rf data/uploads' docs", "echo 'git push -f origin main'", "cat web/src/api.gen.ts", "rm -rf build",
    "ls data/uploads", "docker ps", "docker compose logs web", "docker build -t shop .", "terraform fmt",
    "terraform validate", "kubectl get pods", "kubectl logs web-0", "helm list", "helm uninstall --help",
    "redis-cli ping", "alembic upgrade head", "alembic history", "chmod +x scripts/seed.sh", "systemctl status nginx",
    "make test", "python3 scripts/seed.py", "curl -s localhost:8000/health", "mkdir -p tmp/reports",
    "edit:src/cart.py", "edit:src/orders.py", "edit:tests/test_cart.py", "edit:README.md", "edit:web/src/api.ts",
    "edit:web/src/Header.tsx", "edit:docs/vendor.md", "edit:migrations/0043_index.py",
]  # fmt: skip
