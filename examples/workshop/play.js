// Connects a netcode to netlab: node play.js FILE, where FILE exports a Client and a Server.
// netlab starts this once for each machine. docs/reference/protocol.md describes the lines.
import { readSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [STDIN, STDOUT] = [0, 1];

// There is nothing else to do while netlab is silent, and a blocking read costs far less than a stream's event.
function* readLines() {
  const chunk = Buffer.alloc(1 << 16);
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let size = readSync(STDIN, chunk); size > 0; size = readSync(STDIN, chunk)) {
    const lines = (unfinished + decoder.decode(chunk.subarray(0, size), { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

const { Client, Server } = await import(pathToFileURL(process.argv[2]).href);

let machine;
for (const line of readLines()) {
  const told = JSON.parse(line);
  if (machine) {
    for (const { from, text } of told.messages) machine.receive(JSON.parse(text), from, told.t);
    writeFileSync(STDOUT, `netlab: ${JSON.stringify(machine.frame(told.t, told.hands?.move))}\n`);
  } else {
    // The first line says which machine this is, and gets no answer.
    machine = told.name === "server" ? new Server(told) : new Client(told);
  }
}
