package dev.nimsum.game.file;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaCompiler;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the source of a rule file so that its loops and calls count on a {@link Meter}, and so
 * that it neither ends the JVM nor uses the streams of the job's rows. Each line keeps its number.
 */
final class Metering extends TreePathScanner<@Nullable Void, @Nullable Void> {
  static final String FIELD = "$meter";
  private static final String METER = RuleCompiler.CLASS + "." + FIELD;

  /**
   * @param hasStatics whether it has a static field that is no constant
   * @param literals the whole numbers that it spells out
   */
  record Metered(String code, boolean hasStatics, List<Long> literals) {}

  private record Edit(int from, int to, String text) {}

  private record Wrap(String before, String after) {}

  private final JavacTask task;
  private final Trees trees;
  private final CompilationUnitTree unit;
  private final List<Edit> edits = new ArrayList<>();
  private final Set<Long> literals = new TreeSet<>();
  private boolean hasStatics;

  private Metering(JavacTask task, CompilationUnitTree unit) {
    this.task = task;
    this.unit = unit;
    trees = Trees.instance(task);
  }

  /** Null if the task finds an error in its one file, which is the {@code code}. */
  static @Nullable Metered of(
      JavaCompiler.CompilationTask compilation, String code, BooleanSupplier hasErrors)
      throws IOException {
    JavacTask task = (JavacTask) compilation;
    CompilationUnitTree unit = task.parse().iterator().next();
    if (!hasErrors.getAsBoolean()) {
      task.analyze();
    }
    if (hasErrors.getAsBoolean()) {
      return null;
    }
    Metering metering = new Metering(task, unit);
    metering.scan(new TreePath(unit), null);
    return new Metered(metering.apply(code), metering.hasStatics, List.copyOf(metering.literals));
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null || tree instanceof ImportTree) {
      return null;
    }
    int from = (int) trees.getSourcePositions().getStartPosition(unit, tree);
    int to = (int) trees.getSourcePositions().getEndPosition(unit, tree);
    TreePath path = new TreePath(getCurrentPath(), tree);
    note(path);
    if (from < 0 || to < 0) {
      // The compiler has added it.
      return super.scan(tree, null);
    }
    Wrap wrap = wrap(path, unit.getLineMap().getLineNumber(from));
    edits.add(new Edit(from, from, wrap.before));
    String standIn = standIn(path);
    if (standIn == null) {
      super.scan(tree, null);
    } else {
      edits.add(new Edit(from, to, standIn));
    }
    edits.add(new Edit(to, to, (isRange(path) ? ".peek(" + METER + "::pass)" : "") + wrap.after));
    return null;
  }

  private void note(TreePath path) {
    if (path.getLeaf() instanceof LiteralTree literal
        && literal.getValue() instanceof Number number) {
      literals.add(number.longValue());
    }
    hasStatics |=
        path.getLeaf() instanceof VariableTree
            && trees.getElement(path) instanceof VariableElement field
            && field.getModifiers().contains(Modifier.STATIC)
            && !(field.getModifiers().contains(Modifier.FINAL)
                && (field.asType().getKind().isPrimitive() || field.getConstantValue() != null))
            && !field.getSimpleName().contentEquals(FIELD);
  }

  @SuppressWarnings("ReferenceEquality") // Trees are compared by identity.
  private Wrap wrap(TreePath path, long line) {
    Tree tree = path.getLeaf();
    Tree parent = path.getParentPath().getLeaf();
    if (parent instanceof NewArrayTree array && array.getDimensions().contains(tree)) {
      return new Wrap(METER + ".array(" + line + ", ", ")");
    }
    if (tree != repeatedPart(parent)) {
      return new Wrap("", "");
    }
    String step = "{ " + METER + ".step(" + line + "); ";
    if (parent instanceof LambdaExpressionTree && !(tree instanceof BlockTree)) {
      return new Wrap(step + (isVoid(path.getParentPath()) ? "" : "return "), "; }");
    }
    return new Wrap(step, " }");
  }

  /** A constructor's body must start with {@code super}, so it does not count. */
  private static @Nullable Tree repeatedPart(Tree tree) {
    return switch (tree.getKind()) {
      case FOR_LOOP -> ((ForLoopTree) tree).getStatement();
      case ENHANCED_FOR_LOOP -> ((EnhancedForLoopTree) tree).getStatement();
      case WHILE_LOOP -> ((WhileLoopTree) tree).getStatement();
      case DO_WHILE_LOOP -> ((DoWhileLoopTree) tree).getStatement();
      case LAMBDA_EXPRESSION -> ((LambdaExpressionTree) tree).getBody();
      case METHOD ->
          ((MethodTree) tree).getReturnType() == null ? null : ((MethodTree) tree).getBody();
      default -> null;
    };
  }

  private boolean isVoid(TreePath lambda) {
    return task.getTypes().asElement(trees.getTypeMirror(lambda)) instanceof TypeElement type
        && ElementFilter.methodsIn(task.getElements().getAllMembers(type)).stream()
            .anyMatch(
                method ->
                    method.getModifiers().contains(Modifier.ABSTRACT)
                        && method.getReturnType().getKind() == TypeKind.VOID);
  }

  private @Nullable String standIn(TreePath path) {
    Tree.Kind kind = path.getLeaf().getKind();
    if (kind != Tree.Kind.MEMBER_SELECT
        && kind != Tree.Kind.IDENTIFIER
        && kind != Tree.Kind.MEMBER_REFERENCE) {
      return null;
    }
    return switch (fullName(path)) {
      case "java.lang.System.out" -> "java.lang.System.err";
      case "java.io.FileDescriptor.out" -> "java.io.FileDescriptor.err";
      case "java.lang.System.in" -> "java.io.InputStream.nullInputStream()";
      case "java.lang.System.exit", "java.lang.Runtime.exit", "java.lang.Runtime.halt" ->
          METER + (kind == Tree.Kind.MEMBER_REFERENCE ? "::exit" : ".exit");
      default -> null;
    };
  }

  private boolean isRange(TreePath path) {
    return path.getLeaf() instanceof MethodInvocationTree
        && fullName(path).matches("java\\.util\\.stream\\.(Int|Long)Stream\\.range(Closed)?");
  }

  private String fullName(TreePath path) {
    Element member = trees.getElement(path);
    return member == null ? "" : member.getEnclosingElement() + "." + member.getSimpleName();
  }

  /** Edits at one place stay in the order of the scan, and so nest as their trees do. */
  private String apply(String code) {
    edits.removeIf(edit -> edit.text.isEmpty());
    edits.sort(Comparator.comparingInt(Edit::from));
    StringBuilder edited = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      edited.append(code, copied, edit.from).append(edit.text);
      edited.append(code.substring(edit.from, edit.to).replaceAll("[^\r\n]", ""));
      copied = edit.to;
    }
    return edited.append(code, copied, code.length()).toString();
  }
}
