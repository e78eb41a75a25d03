package dev.nimsum.testing;

import dev.nimsum.cli.options.GenerateOptions;
import dev.nimsum.judge.Constraints;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.catalog.Protocols;
import dev.nimsum.protocol.layout.LayoutProtocol;
import dev.nimsum.sample.SampleRequest;
import java.util.List;
import picocli.CommandLine;

/** A problem as a user states it, without a job around it. */
public record Stated(Protocol protocol, GenerateOptions options) {
  /** A layout or the name of one, and options that each start with two dashes. */
  public static Stated of(String layout, String options) {
    return new Stated(
        layout.contains("{")
            ? LayoutProtocol.of(layout, AnswerFormat.USUAL)
            : Protocols.named(layout, AnswerFormat.USUAL),
        CommandLine.populateCommand(new GenerateOptions(), options.split("\\s+(?=--)", -1)));
  }

  public Constraints constraints() {
    return options.constraints(protocol.capacity(), null);
  }

  public SampleRequest request(String variant) {
    return options.request(List.of(variant), protocol.capacity());
  }
}
