// OpenCode's plugin: `server` for version 1, `setup` for version 2. Any exception denies a call, so only a pause throws.
const sessions = new Map();

function stateOf(session) {
  if (!sessions.has(session)) sessions.set(session, {});
  return sessions.get(session);
}

const safely = (handler) => (...given) => handler(...given).catch(() => undefined);

// What both versions do, for the project in `cwd`. `show` puts a line before the person.
function moments(cwd, show = async () => {}) {
  async function withNotice(event, payload) {
    const reply = await relay(event, payload);
    if (reply.notice) safely(show)(reply.notice);
    return reply;
  }
  return {
    async prompt(session, id, text) {
      const { started, compacted } = stateOf(session);
      if (!started) startJobs({ session, cwd });
      sessions.set(session, { started: true, turn: id, inTurn: true });
      return (await withNotice("prompt", { session, cwd, id, text, first: !started, compacted })).text;
    },
    async before(session, id, tool, input) {
      const { block } = await relay("before", { session, cwd, id, tool, input });
      if (block) throw new Error(block);
    },
    after: async (session, call) => (await relay("after", { session, cwd, ...call })).text,
    // OpenCode has no guard against a loop, so the agent is sent back once between two prompts.
    async idle(session) {
      const state = stateOf(session);
      if (!state.inTurn) return undefined;
      state.inTurn = false;
      const { block } = await withNotice("idle", { session, cwd, id: state.turn, continued: state.sentBack || state.failed });
      if (block) Object.assign(state, { sentBack: true, inTurn: true });
      return block;
    },
    failed: (session) => Object.assign(stateOf(session), { failed: true }),
    compacted: (session) => Object.assign(stateOf(session), { started: false, compacted: true }),
  };
}

async function server({ directory, client }) {
  const at = moments(directory, async (message) => client.tui.showToast({ body: { message, variant: "info" } }));
  return {
    "chat.message": safely(async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      if (!typed.length) return;
      const text = await at.prompt(sessionID, message.id, typed.map((part) => part.text).join("\n"));
      const id = `${typed.at(-1).id}s`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    }),
    "tool.execute.before": (call, output) => at.before(call?.sessionID, call?.callID, call?.tool, output?.args),
    "tool.execute.after": safely(async ({ sessionID, callID, tool, args }, result) => {
      const call = { id: callID, tool, input: args, output: result.output, exit: result.metadata?.exit };
      const text = await at.after(sessionID, call);
      if (text && typeof result.output === "string") result.output += `\n\n${text}`;
      else if (text) result.content?.push({ type: "text", text });
    }),
    event: safely(async ({ event: { type, properties } }) => {
      const id = properties?.sessionID;
      if (type === "session.error") at.failed(id);
      if (type === "session.compacted") at.compacted(id);
      const text = type === "session.idle" && (await at.idle(id));
      if (text) await client.session.promptAsync({ path: { id }, body: { parts: [{ type: "text", text, synthetic: true }] } });
    }),
  };
}

async function setup(ctx) {
  if (!ctx?.tool || !ctx?.session) return; // version 1 calls this too
  const at = moments(ctx.location.directory);
  const onPrompt = async (event) => {
    const text = await at.prompt(event.sessionID, event.messageID, event.prompt.text);
    if (text) event.prompt.text += `\n\n${text}`;
  };
  const onResult = async (event) => {
    const { id, tool, input, result } = event;
    const call = { id, tool, input, output: result?.content, exit: result?.metadata?.exit, error: event.error?.message };
    const text = result && (await at.after(event.sessionID, call));
    if (!text) return;
    const content = typeof result.content === "string" ? [{ type: "text", text: result.content }] : result.content;
    event.result = { ...result, content: [...(content ?? []), { type: "text", text }] };
  };
  const listen = async () => {
    for await (const { type, data } of ctx.event.subscribe()) {
      if (type === "session.compaction.ended") at.compacted(data.sessionID);
      const text = type === "session.execution.succeeded" && (await at.idle(data.sessionID));
      if (text) await ctx.session.synthetic({ sessionID: data.sessionID, text }).catch(() => {});
    }
  };
  await ctx.session.hook("prompt", safely(onPrompt));
  await ctx.tool.hook("execute.before", (event) => at.before(event?.sessionID, event?.id, event?.tool, event?.input));
  await ctx.tool.hook("execute.after", safely(onResult));
  safely(listen)();
}

export default { id: "scars", server, setup };
