// The least that a gate hook in Node can do: the baseline for Spotter's.
const { readFileSync } = require('node:fs')

const { hook_event_name: hookEventName } = JSON.parse(readFileSync(0, 'utf8'))
if (JSON.parse(readFileSync(process.argv[2], 'utf8')).closed) {
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, permissionDecision: 'deny' } }))
}
