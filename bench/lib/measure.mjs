// The process in which one row runs. Like a test, the row gets an object with `after` for its clean-up.
const [file, name] = process.argv[2].split('#')
const cleanups = []
let finished = false

async function finish(result) {
  if (finished) return // Cleaning up after a signal makes the row fail too.
  finished = true
  for (let cleanup = cleanups.pop(); cleanup; cleanup = cleanups.pop()) await cleanup()
  process.send(result, () => process.exit())
}

function fail(error) {
  if (!finished) console.error(error)
  return finish({ error: String(error.message).split('\n')[0] })
}

process.once('uncaughtException', fail)
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => finish({ error: `stopped by ${signal}` }))

const rows = await import(`../${file}`)
const measure = async () => rows[name]({ after: (cleanup) => cleanups.push(cleanup) })
await measure().then(finish, fail)
