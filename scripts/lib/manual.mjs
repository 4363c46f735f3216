// The manual's files, and the links between them.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** It is packed whole, so that its links work in an installed package. */
export const manual = ['README.md', 'README.zh.md', 'CHANGELOG.md', 'docs']

/** Returns a line for each link of the manual in `folder` that leads to no file or heading there. */
export function brokenLinks(folder) {
  const pagesOf = (name) =>
    name.endsWith('.md') ? [name] : readdirSync(join(folder, name)).map((page) => join(name, page))
  const pages = manual.flatMap(pagesOf).filter((page) => page.endsWith('.md'))
  return pages.flatMap((page) =>
    linksOf(join(folder, page))
      .filter((link) => !leadsSomewhere(join(folder, page), link))
      .map((link) => `${page}: the link to ${link} leads nowhere`),
  )
}

const withoutCodeBlocks = (path) => readFileSync(path, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '')

function linksOf(path) {
  const prose = withoutCodeBlocks(path).replace(/`[^`\n]*`/g, '')
  return [...prose.matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link).filter((link) => !URL.canParse(link))
}

function leadsSomewhere(from, link) {
  const [file, anchor] = link.split('#')
  const target = file ? join(dirname(from), file) : from
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
}

/** As GitHub names a page's headings. */
function anchorsOf(path) {
  return [...withoutCodeBlocks(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}
