package dev.nimsum.commit;

import static dev.nimsum.commit.StagedOutput.REJECTS;
import static dev.nimsum.commit.StagedOutput.SUCCESS;
import static dev.nimsum.commit.StagedOutput.SUMMARY;

import dev.nimsum.commit.Destination.Kind;
import dev.nimsum.commit.RejectsTarget.Form;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.TaskFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Holds a run's targets: checks and locks them, and moves the staged files to where they belong.
 */
final class Publisher implements Closeable {
  private static final String SUMMARY_SUFFIX = ".summary.json";
  private static final String REJECTS_SUFFIX = ".rejects.jsonl";

  private final Kind kind;
  private final StoredPath target;
  private final OverwriteGuard refusals;
  private final @Nullable RejectsTarget rejects;
  private final Workspace workspace;
  private @Nullable Workspace rejectsWorkspace;

  /** Whether the target holds files of this run that must go if the run is given up. */
  private boolean ownsUnfinishedTarget;

  private Publisher(
      Kind kind,
      StoredPath target,
      OverwriteGuard refusals,
      @Nullable RejectsTarget rejects,
      Workspace workspace) {
    this.kind = kind;
    this.target = target;
    this.refusals = refusals;
    this.rejects = rejects;
    this.workspace = workspace;
  }

  static Publisher open(
      Destination destination,
      OverwriteGuard refusals,
      @Nullable RejectsTarget rejects,
      RunName name)
      throws IOException {
    Kind kind = destination.kind();
    StoredPath target = StoredPath.real(destination.path(), destination.configuration());
    if (kind == Kind.FILE
        && rejects != null
        && rejects.place().equals(target.withSuffix(REJECTS_SUFFIX))) {
      rejects = null;
    }
    checkApart(targets(kind, target), rejects, refusals);
    Publisher publisher =
        new Publisher(kind, target, refusals, rejects, Workspace.open(target, name));
    try {
      publisher.prepare(name, destination.configuration());
      return publisher;
    } catch (IOException | RuntimeException e) {
      try (publisher) {
        throw e;
      }
    }
  }

  /** The folder that exists for as long as this run is wanted. */
  StoredPath run() {
    return workspace.run();
  }

  /** The folder that tasks commit their files to. */
  StoredPath parts() {
    return writesInPlace() ? target : run().child("parts");
  }

  /** Where the one file of a {@link Kind#FILE} is put together. */
  StoredPath merged() {
    return run().child("merged");
  }

  void publish(byte[] summary) throws IOException {
    // A long job leaves time for someone else to put something there.
    checkTargets();
    Swap swap = new Swap(workspace);
    StoredPath rejected = parts().child(REJECTS);
    if (rejects != null) {
      if (rejectsWorkspace == null) {
        rejects.pour(TaskFiles.partsIn(rejected));
      } else {
        StoredPath staged = swap.replace(rejectsWorkspace, rejects.place().name());
        rejects.stage(TaskFiles.partsIn(rejected), staged);
      }
      rejected.delete();
    }
    switch (kind) {
      case FOLDER -> stageFolder(swap, summary);
      case FILE -> stageFile(swap, summary);
      case STANDARD_OUTPUT, SCRATCH -> RejectsTarget.join(TaskFiles.partsIn(rejected), System.err);
    }
    swap.run();
    if (writesInPlace()) {
      target.child(SUCCESS).write(new byte[0]);
      ownsUnfinishedTarget = false;
    }
  }

  @Override
  public void close() throws IOException {
    try (workspace) {
      if (ownsUnfinishedTarget) {
        target.delete();
      }
      if (rejectsWorkspace != null) {
        rejectsWorkspace.close(workspace.isSettled());
      }
    }
  }

  private void prepare(RunName name, Configuration configuration) throws IOException {
    AliasProbe landmark = new AliasProbe(workspace, configuration);
    for (StoredPath place : targets(kind, target)) {
      refusals.checkApartFromInputs("--output", place, landmark);
    }
    if (rejects != null && rejects.form() != Form.DEVICE) {
      for (StoredPath place : targets(kind, target)) {
        if (landmark.overlaps(rejects.place().path(), place)) {
          throw overlapsOutput(rejects, place);
        }
      }
      rejectsWorkspace = Workspace.open(rejects.place(), name);
      refusals.checkApartFromInputs(
          "--rejects", rejects.place(), new AliasProbe(rejectsWorkspace, configuration));
      if (rejectsWorkspace.home().equals(rejects.place())) {
        throw new UsageException(
            "--rejects %s is a folder that cannot be renamed; name a path inside it"
                .formatted(rejects.place()));
      }
    }
    if (name.application() != null) {
      checkNotCommittedBy(name.application());
    }
    checkTargets();
    ownsUnfinishedTarget = writesInPlace();
    if (targets(kind, target).isEmpty() && target.isLocal()) {
      // The scratch folder is usually /tmp, which other users can read.
      Permissions.makePrivate(run());
    }
  }

  private void checkNotCommittedBy(String application) throws IOException {
    if (kind == Kind.FOLDER && target.isFolder() && target.child(SUCCESS).exists()) {
      StoredSummary.read(target.child(SUMMARY)).checkNotFrom(application);
    } else if (kind == Kind.FILE && target.exists()) {
      StoredSummary.read(target.withSuffix(SUMMARY_SUFFIX)).checkNotFrom(application);
    }
  }

  /** An object store's committer keeps the parts unseen until the job ends; a move would copy. */
  private boolean writesInPlace() {
    return kind == Kind.FOLDER && target.isOnObjectStore();
  }

  private void stageFolder(Swap swap, byte[] summary) throws IOException {
    if (rejects == null) {
      parts().child(REJECTS).makeFolder();
    }
    parts().child(SUMMARY).write(summary);
    if (writesInPlace()) {
      return;
    }
    // The committer's own folder stays behind: a speculative task may still be writing there.
    List<StoredPath> files = new ArrayList<>(parts().list());
    files.remove(parts().child("_temporary"));
    if (!workspace.home().equals(target)) {
      StoredPath staged = swap.replace(workspace, target.name()).makeFolder();
      for (StoredPath file : files) {
        file.moveTo(staged.child(file.name()));
      }
      staged.child(SUCCESS).write(new byte[0]);
      return;
    }
    for (StoredPath old : target.list()) {
      if (!List.of(Workspace.PREFIX, SUCCESS).contains(old.name())
          && !files.contains(parts().child(old.name()))) {
        swap.remove(old.name());
      }
    }
    for (StoredPath file : files) {
      file.moveTo(swap.replace(workspace, file.name()));
    }
    swap.replace(workspace, SUCCESS).write(new byte[0]);
  }

  private void stageFile(Swap swap, byte[] summary) throws IOException {
    if (rejects == null) {
      StoredPath staged = swap.replace(workspace, target.name() + REJECTS_SUFFIX);
      RejectsTarget.join(TaskFiles.partsIn(parts().child(REJECTS)), staged);
    } else {
      swap.remove(target.name() + REJECTS_SUFFIX);
    }
    swap.replace(workspace, target.name() + SUMMARY_SUFFIX).write(summary);
    // The file comes last, so that whoever finds it also finds what belongs to it.
    merged().moveTo(swap.replace(workspace, target.name()));
  }

  private void checkTargets() throws IOException {
    if (kind == Kind.FOLDER && !ownsUnfinishedTarget) {
      refusals.checkResultFolder(target);
    } else if (kind == Kind.FILE) {
      refusals.checkFile("--output", target);
      OverwriteGuard.checkNotSpecial("--output", target.withSuffix(SUMMARY_SUFFIX));
      OverwriteGuard.checkNotSpecial("--output", target.withSuffix(REJECTS_SUFFIX));
    }
    if (rejects != null) {
      rejects.check(refusals);
    }
  }

  private static void checkApart(
      List<StoredPath> targets, @Nullable RejectsTarget rejects, OverwriteGuard refusals) {
    targets.forEach(place -> refusals.checkApartFromInputs("--output", place));
    if (rejects == null || rejects.form() == Form.DEVICE) {
      return;
    }
    refusals.checkApartFromInputs("--rejects", rejects.place());
    for (StoredPath place : targets) {
      if (OverwriteGuard.overlap(place, rejects.place())) {
        throw overlapsOutput(rejects, place);
      }
    }
  }

  private static UsageException overlapsOutput(RejectsTarget rejects, StoredPath output) {
    return new UsageException(
        "--rejects %s overlaps the output %s; choose a path outside it, or drop --rejects"
            .formatted(rejects.place(), output));
  }

  private static List<StoredPath> targets(Kind kind, StoredPath target) {
    return switch (kind) {
      case FOLDER -> List.of(target);
      case FILE ->
          List.of(target, target.withSuffix(SUMMARY_SUFFIX), target.withSuffix(REJECTS_SUFFIX));
      case STANDARD_OUTPUT, SCRATCH -> List.of();
    };
  }
}
