package dev.nimsum.game;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A search of whole positions from the rules alone. It uses no theory, not even XOR. */
final class GameTree {
  private final Function<List<Integer>, Map<String, List<Integer>>> rules;
  private final Map<List<Integer>, Integer> values = new HashMap<>();
  private final Map<List<Integer>, Integer> lengths = new HashMap<>();
  private boolean misere;
  private boolean ordered;

  private GameTree(Function<List<Integer>, Map<String, List<Integer>>> rules) {
    this.rules = rules;
  }

  /** Every legal move as text, in the documented order, with the position after it. */
  Map<String, List<Integer>> moves(List<Integer> piles) {
    return rules.apply(piles);
  }

  /** The Grundy value; in misère play, only whether it is 0 means anything. */
  int value(List<Integer> position) {
    List<Integer> piles =
        ordered ? position : position.stream().filter(n -> n > 0).sorted().toList();
    Integer known = values.get(piles);
    if (known != null) {
      return known;
    }
    Set<Integer> reached = new HashSet<>();
    moves(piles).values().forEach(next -> reached.add(value(next)));
    int value = misere && reached.isEmpty() ? 1 : 0;
    while (reached.contains(value)) {
      value++;
    }
    values.put(piles, value);
    return value;
  }

  /** The length of the game if the winner hurries and the loser delays. */
  int plies(List<Integer> position) {
    List<Integer> piles =
        ordered ? position : position.stream().filter(n -> n > 0).sorted().toList();
    if (!lengths.containsKey(piles)) {
      Collection<List<Integer>> options = moves(piles).values();
      OptionalInt quickest =
          options.stream().filter(next -> value(next) == 0).mapToInt(this::plies).min();
      lengths.put(
          piles,
          1 + quickest.orElseGet(() -> options.stream().mapToInt(this::plies).max().orElse(-1)));
    }
    return lengths.get(piles);
  }

  /** A game whose moves are written as the positions after them. */
  static GameTree ofPositions(Function<List<Integer>, Collection<List<Integer>>> options) {
    return new GameTree(
            piles -> {
              Map<String, List<Integer>> moves = new LinkedHashMap<>();
              options.apply(piles).stream()
                  .sorted(
                      Comparator.comparing(
                          next -> next.stream().map("%03d"::formatted).collect(joining())))
                  .forEach(next -> moves.put(next.toString().replace(",", ""), next));
              return moves;
            })
        .ordered();
  }

  GameTree writingPositions() {
    return ofPositions(piles -> moves(piles).values());
  }

  GameTree misere() {
    misere = true;
    return this;
  }

  /** For games in which the order of piles, or an empty one, matters. */
  GameTree ordered() {
    ordered = true;
    return this;
  }

  /** A move replaces one pile by any of its options. */
  static GameTree replacing(IntFunction<List<List<Integer>>> options) {
    Comparator<List<Integer>> order =
        Comparator.<List<Integer>>comparingInt(List::size)
            .thenComparing(parts -> parts.stream().map("%03d"::formatted).collect(joining()));
    Map<Integer, List<List<Integer>>> sorted = new HashMap<>();
    return new GameTree(
        piles -> {
          Map<String, List<Integer>> moves = new LinkedHashMap<>();
          for (int i = 0; i < piles.size(); i++) {
            for (List<Integer> parts :
                sorted.computeIfAbsent(
                    piles.get(i),
                    pile ->
                        options.apply(pile).stream().map(GameTree::tidy).sorted(order).toList())) {
              List<Integer> next = new ArrayList<>(piles);
              next.remove(i);
              next.addAll(i, parts);
              moves.put(
                  (i + 1) + ":" + parts.stream().map(String::valueOf).collect(joining("+")), next);
            }
          }
          return moves;
        });
  }

  private static List<Integer> tidy(List<Integer> option) {
    List<Integer> parts = option.stream().filter(part -> part > 0).sorted().toList();
    return parts.isEmpty() ? List.of(0) : parts;
  }

  static GameTree taking(IntPredicate take) {
    return replacing(
        pile ->
            IntStream.rangeClosed(1, pile).filter(take).mapToObj(t -> List.of(pile - t)).toList());
  }

  /** A move replaces a pile by two parts a &le; b, each below it and maybe empty, as allowed. */
  static GameTree breaking(BiPredicate<Integer, List<Integer>> allowed) {
    return replacing(
        pile ->
            IntStream.range(0, pile)
                .boxed()
                .flatMap(b -> IntStream.rangeClosed(0, b).mapToObj(a -> List.of(a, b)))
                .filter(parts -> allowed.test(pile, parts))
                .toList());
  }

  static GameTree octal(String code) {
    String digits = code.replace(".", "");
    return breaking(
        (pile, parts) -> {
          int take = pile - parts.get(0) - parts.get(1);
          int flag = parts.get(0) > 0 ? 4 : parts.get(1) > 0 ? 2 : 1;
          return take >= 0 && take < digits.length() && ((digits.charAt(take) - '0') & flag) != 0;
        });
  }

  /** A move takes from several piles at once; the rule is asked about the piles and the takes. */
  static GameTree takingAtOnce(BiPredicate<List<Integer>, List<Integer>> allowed) {
    return new GameTree(
        piles -> {
          Map<String, List<Integer>> moves = new LinkedHashMap<>();
          for (List<Integer> next : boundedBy(piles)) {
            List<Integer> takes =
                IntStream.range(0, piles.size()).mapToObj(i -> piles.get(i) - next.get(i)).toList();
            if (!next.equals(piles) && allowed.test(piles, takes)) {
              moves.put(
                  IntStream.range(0, piles.size())
                      .filter(i -> takes.get(i) > 0)
                      .mapToObj(i -> (i + 1) + ":" + next.get(i))
                      .collect(joining(" ")),
                  next);
            }
          }
          Map<String, List<Integer>> inOrder = new LinkedHashMap<>();
          moves.keySet().stream()
              .sorted(
                  Comparator.<String>comparingInt(move -> move.charAt(0))
                      .thenComparing(move -> move.contains(" ")))
              .forEach(move -> inOrder.put(move, moves.get(move)));
          return inOrder;
        });
  }

  static GameTree staircase(int lowest) {
    return new GameTree(
            piles -> {
              Map<String, List<Integer>> moves = new LinkedHashMap<>();
              for (int i = lowest; i < piles.size(); i++) {
                for (int left = 0; left < piles.get(i); left++) {
                  List<Integer> next = new ArrayList<>(piles);
                  next.set(i, left);
                  if (i > 0) {
                    next.set(i - 1, piles.get(i - 1) + piles.get(i) - left);
                  }
                  moves.put((i + 1) + ":" + left, next);
                }
              }
              return moves;
            })
        .ordered();
  }

  static GameTree fibonacci() {
    return new GameTree(
            piles -> {
              int pile = piles.get(0);
              int most = piles.size() == 1 ? pile - 1 : Math.min(pile, piles.get(1));
              Map<String, List<Integer>> moves = new LinkedHashMap<>();
              for (int take = most; take > 0; take--) {
                moves.put("1:" + (pile - take), List.of(pile - take, 2 * take));
              }
              return moves;
            })
        .ordered();
  }

  /** Every list whose numbers are from 0 to these bounds, in ascending order. */
  static List<List<Integer>> boundedBy(List<Integer> bounds) {
    List<List<Integer>> lists = List.of(List.of());
    for (int bound : bounds) {
      List<List<Integer>> longer = new ArrayList<>();
      for (List<Integer> start : lists) {
        for (int number = 0; number <= bound; number++) {
          List<Integer> list = new ArrayList<>(start);
          list.add(number);
          longer.add(list);
        }
      }
      lists = longer;
    }
    return lists;
  }
}
