# Plays Nim with moves "PILE TAKE". Usage: player.sh single|cases FAULT [ANYTHING]
# A fault strikes only once a game has had a move, and while a pile has 5 stones or more.
layout=$1 fault=$2 extra=$3

measure() {
  xor=0 large=0 ones=0 largest=0
  for pile in $piles; do
    xor=$((xor ^ pile)) large=$((large + (pile > 1))) ones=$((ones + (pile == 1)))
    largest=$((pile > largest ? pile : largest))
  done
}

take() {
  next='' at=0
  for pile in $piles; do
    at=$((at + 1))
    next="$next $((at == $1 ? pile - $2 : pile))"
  done
  piles=$next moves=$((moves + 1))
  measure
}

move() {
  at=0
  for pile in $piles; do
    at=$((at + 1)) left=$((pile ^ xor))
    if [ "$fault" = misere ] && [ $large -le 1 ]; then
      left=$((pile != largest ? pile : large == 1 && ones % 2 == 0))
    fi
    [ $left -lt "$pile" ] && break
  done
  stones=$((pile - left))
  if [ $moves -gt 0 ] && [ $largest -ge 5 ]; then
    case $fault in
      blunder) stones=$((stones == pile ? stones - 1 : stones + 1)) ;;
      illegal) stones=$((pile + 1)) ;;
      chatter) echo "$extra" ;;
      quit) exit 0 ;;
      crash) echo "broken" >&2; exit 3 ;;
      hang) printf '%s' "$at $stones"; sleep 60 ;;
      flood) yes '' ;;
    esac
  fi
  echo "$at $stones"
  take $at $stones
}

play() {
  read -r count
  read -r piles
  moves=0
  measure
  wins=$((xor != 0))
  [ "$fault" = misere ] && [ $large = 0 ] && wins=$((1 - wins))
  [ $wins = 1 ] && echo first || echo second
  while [ $largest -gt 0 ]; do
    if [ $wins = 1 ]; then move; else read -r at stones; take "$at" "$stones"; fi
    wins=$((1 - wins))
  done
}

games=1
[ "$layout" = single ] || read -r games
while [ "$games" -gt 0 ]; do
  play
  games=$((games - 1))
done
[ "$fault" != talk ] || echo "I won"
