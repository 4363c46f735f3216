// Keeps the keyboard's focus in sight, and in Spotter's views when the element that had it goes.
import { useEffect, useState } from 'react'

/** What takes the focus in place of a control inside it. */
const holders = '.sp-field, article, li, form, section, [role=tabpanel], .sp'
const controls = 'input:checked, input:not([type=radio]), select, textarea, [role=switch]'

/** Starts to watch the page, and returns what stops it. */
export function guardFocus(): () => void {
  let focused: HTMLElement | undefined
  let heirs: Element[] = []
  const removals = new MutationObserver(() => {
    if (focused?.isConnected) return
    removals.disconnect()
    if (document.activeElement === document.body) passFocus(heirs)
  })

  function onFocus({ target }: FocusEvent) {
    removals.disconnect()
    if (!(target instanceof HTMLElement) || !target.closest('.sp')) return
    focused = target
    heirs = heirsOf(target)
    removals.observe(document.body, { childList: true, subtree: true })
    if (target.matches(':focus-visible')) requestAnimationFrame(() => uncover(target))
  }

  document.addEventListener('focusin', onFocus)
  return () => {
    document.removeEventListener('focusin', onFocus)
    removals.disconnect()
  }
}

/** Lists, nearest first, where the focus can go. A row's neighbours come before its list. */
function heirsOf(element: Element): Element[] {
  const heirs: (Element | null)[] = []
  for (let holder = element.closest(holders); holder?.closest('.sp'); ) {
    heirs.push(holder)
    if (holder.matches('li, article')) heirs.push(holder.nextElementSibling, holder.previousElementSibling)
    holder = holder.parentElement?.closest(holders) ?? null
  }
  if (element.closest('.sp-dock')) heirs.push(nearestTextarea(element)) // The composer.
  return heirs.filter((heir) => heir !== null)
}

function nearestTextarea(element: Element | null): Element | null {
  return element && (element.querySelector('textarea:not(.sp *)') ?? nearestTextarea(element.parentElement))
}

function passFocus(heirs: Element[]): void {
  const heir = heirs.find(({ isConnected }) => isConnected)
  const target = heir?.matches('.sp-field') ? heir.querySelector(controls) : heir
  if (!(target instanceof HTMLElement)) return
  if (target.tabIndex < 0) target.tabIndex = -1
  target.focus({ preventScroll: true })
}

/** The browser does not scroll to what is on screen, though the composer or the save bar lies over it. */
function uncover(element: HTMLElement): void {
  const { left, top, width, height } = element.getBoundingClientRect()
  const covered = (y: number) => !element.contains(document.elementFromPoint(left + width / 2, y))
  const isControl = element.tabIndex >= 0
  if (isControl && (covered(top + 2) || covered(top + height - 2))) element.scrollIntoView({ block: 'center' })
}

/** For a panel that a button opens: the focus goes back to that button. */
export function useFocusReturn(): void {
  const [opener] = useState(document.activeElement)
  useEffect(
    () => () => {
      // A panel that only moves, or whose user has gone elsewhere, leaves the focus alone.
      const lost = document.activeElement === document.body || document.activeElement?.matches(holders)
      if (lost && opener instanceof HTMLButtonElement && opener.closest('.sp')) opener.focus({ preventScroll: true })
    },
    [opener],
  )
}

/** Takes the user to the first field of a form that stops it from being saved. */
export function focusObstacle(form: HTMLElement | null): void {
  const obstacles = [...(form?.querySelectorAll<HTMLElement>('[aria-invalid=true], .sp-conflict') ?? [])]
  for (const obstacle of obstacles) obstacle.closest('details')?.setAttribute('open', '')
  obstacles[0]?.focus({ preventScroll: true })
  obstacles[0]?.scrollIntoView({ block: 'center' })
}
