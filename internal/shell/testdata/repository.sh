# Builds ./repo, in which the labelled commands are run.
set -e
git init -q -b main --template= repo
cd repo
git config user.name me
git config user.email me@example.invalid
git remote add origin ../nowhere
mkdir src docs bin odd empty

printf '# Shop\n\nA small shop.\nTODO: prices\n' >README.md
printf 'alpha\nbeta\ngamma\n' >src/a.txt
printf 'beta\ndelta\n' >src/b.txt
printf 'package main\n\nfunc main() {\n\tprintln("hi")\n}\n' >src/main.go
printf 'name,count\npear,2\nfig,1\n' >data.csv
printf 'name: shop\n' >config.yaml
printf '{"name":"shop","n":2,"scripts":{"test":"true"}}\n' >package.json
echo notes >'docs/my notes.md'
echo '*.log' >.gitignore
printf '#!/bin/sh\n: >new.txt\n' | tee bin/ls >script.sh
chmod +x bin/ls script.sh
touch odd/-onew.txt # a name that reads as an option
echo line | gzip >log.gz
tar -cf pack.tar src
if command -v zip; then zip -qr pack.zip src; fi
git add .
git commit -qm 'Open the shop'
git tag v1
git branch topic

echo epsilon >>src/b.txt
git commit -qam 'Add a letter'
echo zeta >>src/b.txt
git diff >fix.patch
git stash -q
git gc -q
echo unsaved >>README.md
echo untracked >notes.tmp
