package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlainTableRerunTest extends TableRerunCases {
  @Override
  String provider() {
    return "parquet";
  }

  @Override
  String qualified(String name) {
    return name;
  }

  @Test
  void aCharColumnIsSelectedAndReplacedByItsTextWithoutTheSpaces() {
    String positions = newName();
    create(positions, "id int, day char(10), variant string, pile int", "");
    sql("INSERT INTO " + positions + " VALUES (1, 'mon', 'nim', 1), (2, 'tue', 'nim', 1)");
    create(table, "id int, day char(10), " + LABELS, "");
    for (String day : List.of("mon", "tue", "mon")) {
      label(REPLACE, "--input-table", positions, "--where=day=" + day).exits(0);
    }
    assertThat(ids()).containsExactly("1", "2");
  }
}
