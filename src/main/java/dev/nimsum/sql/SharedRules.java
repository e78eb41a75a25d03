package dev.nimsum.sql;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.nimsum.game.catalog.Rulebook;
import java.io.Serializable;

/** The user's session may broadcast with Kryo, which takes no records and skips Java's hooks. */
@DefaultSerializer(JavaSerializer.class)
public record SharedRules(Rulebook rulebook) implements Serializable {}
