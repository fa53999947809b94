"""A scripted model on loopback that speaks the four wire protocols of the hosts."""

import itertools
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    text: str
    files: set  # what the project held when the model was asked


def anthropic_events(number, calls):
    usage = {"input_tokens": 10, "output_tokens": 5}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    blocks = [
        (
            {"type": "tool_use", "id": f"toolu_{number}_{index}", "name": name, "input": {}},
            {"type": "input_json_delta", "partial_json": json.dumps(arguments)},
        )
        for index, (name, arguments) in enumerate(calls)
    ] or [({"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."})]
    for index, (block, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if calls else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


def responses_events(number, calls):
    yield {"type": "response.created", "response": {"id": f"resp_{number}"}}
    words = [{"type": "output_text", "text": "Done."}]
    items = [
        {"call_id": f"call_{number}_{index}", "name": name}
        | (
            {"type": "custom_tool_call", "input": arguments}
            if isinstance(arguments, str)
            else {"type": "function_call", "arguments": json.dumps(arguments)}
        )
        for index, (name, arguments) in enumerate(calls)
    ] or [{"type": "message", "id": f"msg_{number}", "role": "assistant", "content": words}]
    for item in items:
        yield {"type": "response.output_item.done", "item": item}
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    yield {"type": "response.completed", "response": {"id": f"resp_{number}", "usage": usage}}


def chat_events(number, calls):
    tools = [
        {"index": index, "id": f"call{number}x{index}", "type": "function"}
        | {"function": {"name": name, "arguments": json.dumps(arguments)}}
        for index, (name, arguments) in enumerate(calls)
    ]
    chunk = {"id": f"chat{number}", "object": "chat.completion.chunk", "model": "mock"}
    delta = {"role": "assistant"} | ({"tool_calls": tools} if tools else {"content": "Done."})
    yield chunk | {"choices": [{"index": 0, "delta": delta}]}
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
    finish = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if tools else "stop"}
    yield chunk | {"choices": [finish], "usage": usage}


def gemini_events(number, calls):
    parts = [{"functionCall": {"name": name, "args": arguments}} for name, arguments in calls] or [{"text": "Done."}]
    yield {"candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": parts}}]}


PROTOCOLS = {
    "streamGenerateContent": gemini_events,
    "/v1/messages": anthropic_events,
    "/v1/responses": responses_events,
    "/v1/chat/completions": chat_events,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        protocol = PROTOCOLS.get(self.path.partition("?")[0].rpartition(":")[2])
        if not protocol:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol(next(self.server.numbers), self.server.answer(text)):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if protocol is chat_events:
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass


class Model(ThreadingHTTPServer):
    """Answers each request with the next batch of tool calls in `script`, and with "Done." once there is none."""

    def __init__(self, project):
        super().__init__(("127.0.0.1", 0), Handler)
        self.project, self.script, self.requests, self.numbers = project, [], [], itertools.count(1)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def answer(self, text):
        body = json.loads(text)
        if "input" not in body and not body.get("tools"):
            return []  # a side request, such as for a title
        self.requests.append(Request(text, {path.name for path in self.project.iterdir()}))
        return self.script.pop(0) if self.script else []
