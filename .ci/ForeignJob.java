import java.io.FileReader;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Another program's job, which writes one file through the magic committer. The
 * arguments are Spark's properties file, "write" or "commit", the folder and the file's name.
 */
class ForeignJob {
  public static void main(String[] arguments) throws Exception {
    var properties = new Properties();
    properties.load(new FileReader(arguments[0]));
    var settings = new JobConf();
    properties.forEach((key, value) -> settings.set(("" + key).replace("spark.hadoop.", ""), "" + value));
    settings.set("fs.s3a.committer.name", "magic");
    settings.set("fs.s3a.committer.uuid", arguments[3]);
    // Otherwise it starts by deleting _SUCCESS, and nimsum then leaves the folder alone.
    settings.setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
    var task = new TaskAttemptContextImpl(settings, new TaskAttemptID("1", 0, TaskType.MAP, 0, 0));
    var committer = PathOutputCommitterFactory.createCommitter(new Path(arguments[2]), task);
    if (arguments[1].equals("commit")) {
      committer.commitJob(task);
      return;
    }
    committer.setupJob(task);
    committer.setupTask(task);
    var file = new Path(committer.getWorkPath(), arguments[3]);
    try (var out = file.getFileSystem(settings).create(file)) {
      out.writeBytes("a row\n");
    }
    committer.commitTask(task);
  }
}
