#!/bin/sh
# takes.sh [FAULT]: plays one pile of subtraction:2,3 over jsonl, where piles of 0 and 1 mod 5 lose.
while read -r line; do
  pile=${line##*\[}
  pile=${pile%%\]*}
  case $((pile % 5)) in
    0 | 1) echo '{"winner": "second", "move": -1}'; continue ;;
    2) take=2 ;;
    3) take=3 ;;
    4) if [ "$1" = take-four ]; then take=4; else take=3; fi ;;
  esac
  echo "{\"winner\": \"first\", \"move\": \"1:$((pile - take))\"}"
done
