// OpenClaw's plugin. Nothing here may throw: a throw blocks the tool.
const INNER_CALL = "tool_search_code:";
const MAX_SESSIONS = 1000;
// OpenClaw may load this module once for the hooks and once more for the middleware.
const sessions = (globalThis[Symbol.for("scars.sessions")] ??= new Map());

// Only the prompt event names the workspace and what started the turn, so they are kept for the tool events.
function sessionOf(ctx) {
  const session = sessions.get(ctx.sessionId) ?? { held: [] };
  sessions.delete(ctx.sessionId);
  sessions.set(ctx.sessionId, session);
  if (sessions.size > MAX_SESSIONS) sessions.delete(sessions.keys().next().value);
  session.workspaceDir = ctx.workspaceDir ?? session.workspaceDir;
  session.trigger = ctx.trigger ?? session.trigger;
  return session;
}

function payloadOf(event, ctx) {
  const { workspaceDir, trigger } = sessionOf(ctx);
  const { sessionId, sessionKey, runId, inputProvenance } = ctx;
  return { event, ctx: { sessionId, sessionKey, runId, inputProvenance, workspaceDir, trigger } };
}

const ask = async (name, event, ctx) => relay(name, payloadOf(event, ctx));
const safely = (handler) => (event, ctx) => handler(event ?? {}, ctx ?? {}).catch(() => undefined);
const joined = (replies, key) => replies.map((reply) => reply?.[key]).filter(Boolean).join("\n\n");

async function beforePrompt({ prompt, currentUserMessage }, ctx) {
  // OpenClaw's own session_start cannot reach the model, so the digest comes with the first prompt.
  const session = sessionOf(ctx);
  const start = session.started ? undefined : await ask("session_start", { compacted: session.compacted }, ctx);
  if (!session.started) startJobs(payloadOf({}, ctx));
  session.started = true;
  const advice = await ask("before_prompt_build", { prompt, currentUserMessage }, ctx);
  const prependContext = joined([start, advice], "prependContext");
  return prependContext ? { prependContext } : undefined;
}

async function forgetContext(_event, ctx) {
  Object.assign(sessionOf(ctx), { started: false, compacted: true });
}

// In Code Mode only the script's result can be changed, so advice on the calls inside it is held until then.
async function afterTool(event, ctx) {
  if (event.toolCallId?.startsWith(INNER_CALL)) sessionOf(ctx).held.push(ask("after_tool_call", event, ctx));
}

async function addAdvice(event, ctx) {
  const replies = [...sessionOf(ctx).held.splice(0), ask("tool_result_middleware", event, ctx)];
  const text = joined(await Promise.all(replies), "text");
  return text ? { result: { ...event.result, content: [...event.result.content, { type: "text", text }] } } : undefined;
}

async function endTurn(_event, ctx) {
  sessionOf(ctx).held.length = 0;
  await ask("agent_end", {}, ctx);
}

export default {
  id: "scars",
  register(api) {
    api.on("before_prompt_build", safely(beforePrompt));
    api.on("before_tool_call", safely((event, ctx) => ask("before_tool_call", event, ctx)));
    api.on("after_tool_call", safely(afterTool));
    api.on("before_reset", safely(forgetContext));
    api.on("after_compaction", safely(forgetContext));
    api.on("agent_end", safely(endTurn));
    api.registerAgentToolResultMiddleware(safely(addAdvice), { runtimes: ["openclaw"] });
  },
};
