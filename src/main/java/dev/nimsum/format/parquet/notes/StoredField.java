package dev.nimsum.format.parquet.notes;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * What a table's files call a field. Only their footers get it, since elsewhere in nimsum a column
 * goes by the user's name for it, and an id stands for a logical type.
 */
public record StoredField(String name, @Nullable Integer id) implements Serializable {
  /** Gives the fields of a footer these names and ids, each group before the fields in it. */
  public static void putAll(List<StoredField> fields, FileMetaData footer) {
    List<SchemaElement> schema = footer.getSchema();
    if (schema.size() != fields.size() + 1) {
      throw new IllegalArgumentException(fields + " are not the fields of " + schema);
    }
    for (int i = 0; i < fields.size(); i++) {
      schema.get(i + 1).setName(fields.get(i).name);
      Integer id = fields.get(i).id;
      if (id != null) {
        schema.get(i + 1).setField_id(id);
      }
    }
    List<List<String>> paths = new ArrayList<>();
    Iterator<SchemaElement> elements = schema.iterator();
    addLeaves(elements.next(), List.of(), elements, paths);
    for (RowGroup group : footer.getRow_groups()) {
      for (int leaf = 0; leaf < paths.size(); leaf++) {
        group.getColumns().get(leaf).getMeta_data().setPath_in_schema(paths.get(leaf));
      }
    }
  }

  private static void addLeaves(
      SchemaElement field,
      List<String> path,
      Iterator<SchemaElement> following,
      List<List<String>> paths) {
    if (field.isSetType()) {
      paths.add(path);
    }
    for (int i = 0; i < field.getNum_children(); i++) {
      SchemaElement child = following.next();
      List<String> longer = new ArrayList<>(path);
      longer.add(child.getName());
      addLeaves(child, longer, following, paths);
    }
  }
}
