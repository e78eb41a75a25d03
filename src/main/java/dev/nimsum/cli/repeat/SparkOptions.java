package dev.nimsum.cli.repeat;

import dev.nimsum.storage.Credentials;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/** The options of spark-submit that another run needs in order to do as this one did. */
record SparkOptions(SparkConf settings) {
  /** Only settings that are known to hold no secret are ever shown. */
  private static final Pattern STORE_SETTING =
      Pattern.compile(
          "spark\\.hadoop\\.fs\\.(defaultFS|.*\\.(endpoint(\\.region)?|path\\.style\\.access"
              + "|connection\\.ssl\\.enabled))");

  /** The user's jars, with those that {@code --packages} brought. */
  List<String> jars() {
    List<String> jars = new ArrayList<>(paths("spark.jars", "spark.yarn.dist.jars"));
    jars.removeIf(SparkOptions::isOwnJar);
    return jars;
  }

  /** What makes the user's games and solver classes known to a job. */
  List<String> classes() {
    List<String> words = new ArrayList<>(option("--jars", jars()));
    words.addAll(option("--driver-class-path", paths("spark.driver.extraClassPath")));
    return words;
  }

  /** The same for a command that starts no Spark, whose launcher reads only {@code --jars}. */
  List<String> classesWithoutSpark() {
    List<String> entries = jars();
    entries.addAll(paths("spark.driver.extraClassPath"));
    return option("--jars", entries);
  }

  /** What is shipped to the folder in which a solver runs. */
  List<String> shipped() {
    List<String> words = new ArrayList<>();
    words.addAll(option("--files", paths("spark.files", "spark.yarn.dist.files")));
    words.addAll(option("--archives", paths("spark.archives", "spark.yarn.dist.archives")));
    return words;
  }

  /** Where remote stores are. */
  List<String> stores() {
    return Arrays.stream(settings.getAll())
        .filter(setting -> STORE_SETTING.matcher(setting._1()).matches())
        .map(setting -> setting._1() + "=" + Credentials.outOfPath(setting._2()))
        .sorted()
        .flatMap(setting -> List.of("--conf", setting).stream())
        .toList();
  }

  private List<String> paths(String... keys) {
    return Arrays.stream(keys)
        .flatMap(key -> Arrays.stream(settings.get(key, "").split(",", -1)))
        .filter(path -> !path.isBlank())
        .map(SparkOptions::asTyped)
        .distinct()
        .toList();
  }

  /** spark-submit has made URLs of local paths. */
  private static String asTyped(String path) {
    try {
      URI url = new URI(path);
      return "file".equals(url.getScheme()) && url.getPath() != null
          ? url.getPath() + (url.getFragment() == null ? "" : "#" + url.getFragment())
          : Credentials.outOfPath(path);
    } catch (URISyntaxException notEscaped) {
      return Credentials.outOfPath(path);
    }
  }

  /** By its name, since a driver on a cluster runs from a copy. */
  private static boolean isOwnJar(String jar) {
    CodeSource own = SparkOptions.class.getProtectionDomain().getCodeSource();
    String name = new File(jar).getName();
    return name.equals("nimsum.jar")
        || (own != null && name.equals(new File(own.getLocation().getPath()).getName()));
  }

  private static List<String> option(String name, List<String> values) {
    return values.isEmpty() ? List.of() : List.of(name, String.join(",", values));
  }
}
