package dev.nimsum.checks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * Runs Hadoop's own HDFS and YARN on loopback until it is killed. Its files go to the working
 * directory, and once it is up, {@code conf/} there is the {@code HADOOP_CONF_DIR} for clients.
 */
public final class LoopbackHadoop {
  private LoopbackHadoop() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Configuration settings = new YarnConfiguration();
    settings.set("hadoop.tmp.dir", Path.of("tmp").toAbsolutePath().toString());
    settings.setBoolean("dfs.namenode.acls.enabled", true);
    settings.set("yarn.resourcemanager.hostname", "127.0.0.1");
    settings.set("yarn.resourcemanager.bind-host", "127.0.0.1");
    settings.set("yarn.nodemanager.hostname", "127.0.0.1");
    settings.set("yarn.nodemanager.bind-host", "127.0.0.1");
    settings.setInt("yarn.resourcemanager.am.max-attempts", 3);
    settings.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    settings.setBoolean("yarn.nodemanager.pmem-check-enabled", false);
    settings.setBoolean("yarn.nodemanager.vmem-check-enabled", false);
    settings.setInt("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", 100);
    settings.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 16384);
    settings.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.setInt("yarn.scheduler.capacity.root.default.capacity", 100);
    settings.set(
        "yarn.nodemanager.env-whitelist", "JAVA_HOME,JDK_JAVA_OPTIONS,PATH,SPARK_LOCAL_IP");

    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(settings, Path.of("hdfs").toAbsolutePath().toFile()).build();
    hdfs.waitActive();
    MiniYARNCluster yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();

    Configuration client = new Configuration(yarn.getConfig());
    // The mini cluster's own choice is a class that clients do not have.
    client.set("net.topology.node.switch.mapping.impl", "org.apache.hadoop.net.ScriptBasedMapping");
    Path folder = Files.createDirectories(Path.of("conf"));
    for (String name : new String[] {"core-site.xml", "yarn-site.xml"}) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
        client.writeXml(out);
      }
    }
    System.out.println(
        "namenode http://127.0.0.1:" + hdfs.getNameNode().getHttpAddress().getPort());
    Thread.currentThread().join();
  }
}
