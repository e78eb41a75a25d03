# Cram by brute force: cram.sh FORM [MISTAKE]. The form is jsonl, or else for the input
# "t / {n m / (row /)*n}*t" winner, grundy or after.
exec awk -v form="$1" -v mistake="$2" '
function cover(b, i, j) {
  return substr(b, 1, i - 1) "#" substr(b, i + 1, j - i - 1) "#" substr(b, j + 1)
}
function grundy(b, width,    i, k, j, seen, value, mex) {
  if (b in known) return known[b]
  for (i = 1; i <= length(b); i++) for (k = 0; k < 2; k++) {
    j = k ? i + width + 1 : i + 1
    if (substr(b, i, 1) != "." || substr(b, j, 1) != "." || (k && mistake == "flat")) continue
    value = grundy(cover(b, i, j), width)
    seen[value] = 1
    if (value == 0 || (mistake == "hasty" && !(b in best))) {
      if (!(b in best)) best[b] = cover(b, i, j)
    }
  }
  for (mex = 0; mex in seen; mex++) {}
  return known[b] = mex
}
function answer(b,    value, winner, after) {
  value = grundy(b, index(b "/", "/") - 1)
  winner = value ? "first" : "second"
  after = value ? best[b] : b
  if (mistake == "value" && value > 1) value = 1
  if (form == "grundy") print value
  else if (form == "after") print winner "\n" after
  else if (form != "jsonl") print winner
  else printf "{\"winner\": \"%s\", \"grundy\": %d, \"move\": \"%s\"}\n", winner, value, value ? after : "none"
}
form == "jsonl" { sub(/.*"board":"/, ""); sub(/".*/, ""); answer($0); next }
{ sub(/\r/, "") }
NR == 1 { next }
rows == 0 { rows = $1; width = $2; board = ""; next }
length($0) != width { exit 9 }
{ board = board (board == "" ? "" : "/") $0; if (--rows == 0) answer(board) }
'
