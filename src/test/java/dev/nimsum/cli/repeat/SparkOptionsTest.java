package dev.nimsum.cli.repeat;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;

class SparkOptionsTest {
  @Test
  void showsWhereThingsAreButNoCredentials() {
    SparkOptions options =
        new SparkOptions(
            new SparkConf(false)
                .set(
                    "spark.jars",
                    "https://token@host/a.jar?signature=secret,s3a://key:se/cret@bucket/b.jar,"
                        + "abfss://box@account/c@1.jar,file:/my%20jars/d.jar,file:/lib/nimsum.jar")
                .set("spark.yarn.dist.files", "file:///bin/nim#solver")
                .set("spark.hadoop.fs.s3a.endpoint", "http://me:secret@127.0.0.1:9000")
                .set("spark.hadoop.fs.s3a.access.key", "key")
                .set("spark.hadoop.fs.s3a.secret.key", "secret"));
    assertThat(options.jars())
        .containsExactly(
            "https://host/a.jar",
            "s3a://bucket/b.jar",
            "abfss://box@account/c@1.jar",
            "/my jars/d.jar");
    assertThat(options.shipped()).containsExactly("--files", "/bin/nim#solver");
    assertThat(options.stores())
        .containsExactly("--conf", "spark.hadoop.fs.s3a.endpoint=http://127.0.0.1:9000");
  }
}
