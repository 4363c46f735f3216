// JSON-RPC, a message a line, with a `spotter` command that serves on its standard streams.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { JSONRPCClient, JSONRPCServer, JSONRPCServerAndClient } from 'json-rpc-2.0'

/** `methods` are those that the command may call on us. */
export function connect(t, world, command, methods, env = world.env) {
  const child = spawn(world.binary, [command], { cwd: world.workspace, env, stdio: ['pipe', 'pipe', 'inherit'] })
  child.stdin.on('error', () => {}) // Its end is reported below.
  const send = (message) => void child.stdin.write(`${JSON.stringify(message)}\n`)
  const rpc = new JSONRPCServerAndClient(new JSONRPCServer(), new JSONRPCClient(send))
  for (const [name, handler] of Object.entries(methods)) rpc.addMethod(name, handler)
  createInterface({ input: child.stdout }).on('line', (line) => rpc.receiveAndSend(JSON.parse(line)))
  const ended = once(child, 'close').then(([code]) =>
    rpc.rejectAllPendingRequests(`spotter ${command} ended with ${code}`),
  )
  const close = () => {
    child.stdin.end()
    return ended
  }
  t.after(close)
  return { rpc, pid: child.pid, close }
}
