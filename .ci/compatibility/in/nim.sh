# A solver for Nim, in the protocol "cases".
read -r _
while read -r _ && read -r piles; do
  if ((${piles// /^})); then echo Yes; else echo No; fi
done
