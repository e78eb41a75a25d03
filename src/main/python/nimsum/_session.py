"""Brings nimsum into a Spark session that is already running, classic or Connect, and asks it for plans."""

from __future__ import annotations

import hashlib
import json
import threading
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from nimsum._files import JAR

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_CATALOG = "dev.nimsum.sql.NimsumCatalog"
_REGISTERED = "nimsum.python.registered"

Plan = dict[str, Any]

_lock = threading.RLock()
# Asking again would cost a tenth of a second.
_plans: WeakKeyDictionary[SparkSession, dict[str, Plan]] = WeakKeyDictionary()


def register(spark: SparkSession) -> None:
    """Adds the SQL functions, such as `nimsum.winner`, to a running session. `label` and `grade` do so too."""
    if not hasattr(spark, "conf") or not hasattr(spark, "sql"):
        raise TypeError(f"spark is a {type(spark).__name__}; expected a SparkSession")
    with _lock:
        if spark.conf.get(_REGISTERED, None):
            return
        if ".connect." in type(spark).__module__:
            spark.addArtifacts(JAR.as_uri())
        else:
            _add_to_driver(spark)
        spark.conf.set("spark.sql.catalog.nimsum", _CATALOG)
        spark.conf.set(_REGISTERED, "true")


def _add_to_driver(spark: Any) -> None:
    jar = spark._jvm.java.io.File(str(JAR)).toURI().toURL()
    loader = spark._jvm.Thread.currentThread().getContextClassLoader()
    present = loader.getResource(_CATALOG.replace(".", "/") + ".class")
    if present is not None and not present.getPath().startswith(jar.toString()):
        return  # Spark was started with a jar of nimsum.
    # ADD JAR alone reaches the executors, but only this thread of the driver.
    while loader is not None:
        if loader.getClass().getName() == "org.apache.spark.util.MutableURLClassLoader":
            loader.addURL(jar)
        loader = loader.getParent()
    spark.sql(f'ADD JAR "{JAR.as_uri()}"')


def plan(spark: SparkSession, request: dict[str, Any]) -> Plan:
    """The other side, and the form of both messages, is dev.nimsum.sql.frame.Frames."""
    text = json.dumps(request)
    key = digest(text)
    with _lock:
        known = _plans.setdefault(spark, {})
        if key not in known:
            register(spark)
            known[key] = _ask(spark, key, text)
        return known[key]


def _ask(spark: SparkSession, key: str, request: str) -> Plan:
    from pyspark.errors import AnalysisException, IllegalArgumentException

    spark.conf.set(f"nimsum.request.{key}", request)
    try:
        return dict(json.loads(spark.sql(f"SELECT nimsum.plan.{key}() FROM VALUES (0)").collect()[0][0]))
    except IllegalArgumentException as bad_setting:
        raise ValueError(str(bad_setting).partition("\n\nJVM stacktrace:")[0]) from None
    except AnalysisException as unknown_function:
        raise RuntimeError(
            f"this Spark was started with the jar of another nimsum release. Start it without, or with {JAR}"
        ) from unknown_function
    finally:
        spark.conf.unset(f"nimsum.request.{key}")


def digest(text: str) -> str:
    """It is a name in SQL, so it starts with a letter."""
    return "k" + hashlib.sha256(text.encode()).hexdigest()
