"""An editor, as far as tests and benchmarks need one. It talks to a real `linkcheck server`."""

import json
import queue
import re
import subprocess
import threading
from itertools import count
from pathlib import Path
from urllib.parse import unquote, urlsplit

_PATIENCE = 30
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class RefusedError(Exception):
    pass


class Client:
    def __init__(self, command, folder, *, encoding="utf-16", has_a_folder=True, capabilities=None):
        self.folder, self.encoding = Path(folder), encoding
        self.texts, self.marks, self.versions, self.messages, self.requests = {}, {}, {}, [], []
        self._numbers, self._incoming, self._answers = count(1), queue.Queue(), {}
        # It starts elsewhere, since an editor's own working directory says nothing about the project.
        self.process = subprocess.Popen([*command, "server"], cwd="/", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._listen, daemon=True).start()
        capabilities = {"general": {"positionEncodings": [encoding]}, **(capabilities or {})}
        root = self.folder.as_uri() if has_a_folder else None
        self.ask("initialize", processId=None, rootUri=root, capabilities=capabilities)
        self.tell("initialized")

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def uri(self, name):
        return (self.folder / name).as_uri()

    def name_of(self, uri):
        return str(Path(unquote(urlsplit(uri).path)).relative_to(self.folder))

    def text_of(self, name):
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def tell(self, method, **params):
        self._send(method=method, **({"params": params} if method != "exit" else {}))

    def ask(self, method, **params):
        number = next(self._numbers)
        self._send(id=number, method=method, **({"params": params} if params else {}))
        self.wait_until(lambda: number in self._answers)
        if "error" in (answer := self._answers.pop(number)):
            raise RefusedError(answer["error"]["message"])
        return answer["result"]

    def ask_at(self, method, name, before, **params):
        """Put the cursor just after the first place where a text stands."""
        text = self.text_of(name)
        lines = re.split(r"\r\n?|\n", text[: text.index(before) + len(before)])
        codec, size = _CODECS[self.encoding]
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // size}
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, position=position, **params)

    def type(self, name, text):
        """Return the version that the file now has."""
        document = {"uri": self.uri(name), "version": next(self._numbers)}
        if name in self.texts:
            self.tell("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.tell("textDocument/didOpen", textDocument=document | {"languageId": "markdown", "text": text})
        self.texts[name] = text
        return document["version"]

    def save(self, name):
        (self.folder / name).write_bytes(self.texts[name].encode())
        self.tell("textDocument/didSave", textDocument={"uri": self.uri(name)})

    def discard(self, name):
        del self.texts[name]
        self.tell("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def span_of(self, name, where):
        text, (codec, size) = self.text_of(name), _CODECS[self.encoding]
        starts = [0, *(each.end() for each in re.finditer(r"\r\n?|\n", text))]

        def offset(position):
            start = starts[position["line"]]
            return start + len(text[start:].encode(codec)[: size * position["character"]].decode(codec))

        return offset(where["start"]), offset(where["end"])

    def text_in(self, name, where):
        return self.text_of(name)[slice(*self.span_of(name, where))]

    def after(self, edit):
        """Return the new text of each file that an edit changes."""
        texts = {}
        for uri, edits in edit["changes"].items():
            text = self.text_of(name := self.name_of(uri))
            for (start, end), new in sorted((self.span_of(name, e["range"]), e["newText"]) for e in edits)[::-1]:
                text = text[:start] + new + text[end:]
            texts[name] = text
        return texts

    def wait_until(self, is_done, seconds=_PATIENCE):
        while not is_done():
            try:
                message = self._incoming.get(timeout=seconds)
            except queue.Empty:
                raise TimeoutError(f"marks: {self.marks}, messages: {self.messages}") from None
            method, params = message.get("method"), message.get("params")
            if method is None:
                self._answers[message["id"]] = message
            elif "id" in message:
                self.requests.append(method)
                self._send(id=message["id"], result=None)
            elif method == "window/showMessage":
                self.messages.append(params["message"])
            elif method == "textDocument/publishDiagnostics":
                name = self.name_of(params["uri"])
                self.marks[name], self.versions[name] = params["diagnostics"], params.get("version")

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self._incoming.put(json.loads(stream.read(int(header.partition(b":")[2]))))
