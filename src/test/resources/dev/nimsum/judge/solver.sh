#!/bin/sh
# solver.sh PROTOCOL GAME [FAULT]: a solver that is right unless a fault is named. Most faults of a
# process strike only in a case that has a pile of 7.
protocol=$1 game=$2 fault=$3 takes='' seen='' known=0

mex() {
  value=0
  while case " $1 " in *" $value "*) true ;; *) false ;; esac; do value=$((value + 1)); done
}

subtraction_value() {
  while [ "$known" -le "$1" ]; do
    options=''
    for take in $takes; do
      [ "$fault" != sorted ] || [ "$take" -le "$known" ] || break
      [ "$take" -gt "$known" ] || eval "options=\"\$options \$g$((known - take))\""
    done
    mex "$options"
    eval "g$known=$value"
    known=$((known + 1))
  done
  eval "value=\$g$1"
}

strike() {
  case $fault in
    crash) echo 'index 7 is out of range' >&2; exit 3 ;;
    hang) sleep 1000 ;;
    slow) sleep 0.05 ;;
    flood) while :; do printf '%0999999d' 0; done ;;
    hoard) hoard=x; while :; do hoard=$hoard$hoard; [ ${#hoard} -lt 100000000 ] || sleep 1000; done ;;
    silent) silent=yes ;;
    garbage) printf '<script>alert(1)</script>\033[2J\n'; silent=yes ;;
    second-crash) [ -z "$seen" ] || exit 3; seen=yes ;;
  esac
}

say() {
  [ "$fault" != inverted ] || set -- $(($1 == 0))
  if [ "$1" -ne 0 ]; then echo Yes; else echo No; fi
}

answer() {
  sum=0 step=0 large='' silent=''
  for pile; do
    step=$((step + 1)) value=$pile
    [ "$pile" != 7 ] || strike
    [ "$pile" -le 1 ] || large=yes
    case $game:$fault in
      staircase:even-steps) value=$((pile * (1 - step % 2))) ;;
      staircase:*) value=$((pile * (step % 2))) ;;
      subtraction:*) subtraction_value "$pile" ;;
      *:overflow) value=$((pile & 4294967295)) ;;
    esac
    sum=$((sum ^ value))
    [ "$fault" != print-in-loop ] || say "$sum"
  done
  [ "$game" != misere-nim ] || [ -n "$large" ] || sum=$((sum == 0))
  [ "$fault" = print-in-loop ] || [ -n "$silent" ] || say "$sum"
}

one_case() {
  case $protocol in *-set) read -r _; read -r takes ;; esac
  [ "$fault" = stale-table ] || known=0
  [ "$protocol" = values ] || read -r _
  read -r piles
  answer $piles
}

case $protocol in
  single*) one_case ;;
  lines) while read -r _ piles; do answer $piles; done ;;
  *) read -r cases; while [ $((cases -= 1)) -ge 0 ]; do one_case; done ;;
esac
