// Lists that hold still under the pointer, and whose length costs nothing.
import { type ReactNode, useMemo, useState } from 'react'
import { useSay } from './context.tsx'
import { Button } from './controls.tsx'
import { words } from './words.ts'

interface Item {
  id: string
}

/** Keeps each item where it was first listed, whatever changes in it. New items go to the top. */
export function useStableOrder<T extends Item>(items: T[]): T[] {
  const [ranks] = useState(() => new Map<string, number>())
  return useMemo(() => {
    for (const { id } of items.toReversed()) if (!ranks.has(id)) ranks.set(id, ranks.size)
    return items.toSorted((a, b) => (ranks.get(b.id) ?? 0) - (ranks.get(a.id) ?? 0))
  }, [items, ranks])
}

/** Filters, but keeps an item that has stopped matching for as long as the view lasts. */
export function useStableFilter<T extends Item>(items: T[], matches: (item: T) => boolean): T[] {
  const [listed] = useState(() => new Set<string>())
  for (const item of items) if (matches(item)) listed.add(item.id)
  return items.filter(({ id }) => listed.has(id))
}

const firstPage = 25
const laterPages = 200

/** Draws a long list a page at a time. */
export function Paged<T>({ items, children }: { items: T[]; children(shown: T[]): ReactNode }) {
  const say = useSay()
  const [count, setCount] = useState(firstPage)
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <div className="sp-more">
          <Button onClick={() => setCount(count + laterPages)}>{say(words.showMore(items.length - count))}</Button>
        </div>
      )}
    </>
  )
}
