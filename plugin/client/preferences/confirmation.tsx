import { useSay } from '../context.tsx'
import { Button, onEscape } from '../controls.tsx'
import { useFocusReturn } from '../focus.ts'
import type { Phrase } from '../settings.gen.ts'
import { words as common } from '../words.ts'
import { words } from './words.ts'

export function Confirmation({ question, onYes, close }: { question: Phrase; onYes(): unknown; close(): void }) {
  const say = useSay()
  useFocusReturn()
  function confirm() {
    close()
    onYes()
  }
  return (
    <div
      className="sp-callout"
      data-tone="bad"
      role="alertdialog"
      aria-label={say(question)}
      onKeyDown={onEscape(close)}
    >
      <span className="sp-grow">{say(question)}</span>
      <span className="sp-line sp-end">
        <Button autoFocus onClick={close}>
          {say(common.cancel)}
        </Button>
        <Button look="danger" onClick={confirm}>
          {say(words.confirmed)}
        </Button>
      </span>
    </div>
  )
}
