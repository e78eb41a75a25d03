<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats>
    <!-- Nearly all of it is jars, so compressing would cost every build seconds and save little. -->
    <format>tar</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>conf/**</include>
        <include>docs/**</include>
        <include>sample-data/**</include>
        <include>jobs/nimsum</include>
        <include>jobs/jvm.options</include>
        <include>jobs/examples/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/__pycache__/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>nimsum.jar</include>
        <include>spark/jars/*.jar</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
