"""A small Spark cluster on this machine, for the tests and the benchmark."""

import os
import sys
import time

EXECUTORS = 2


def start(folder, megabytes=1024, settings=None):
    """Two executor processes of one core each. Nothing listens beyond 127.0.0.1, and files go in `folder`."""
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    usual = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": f"{max(1024, megabytes // 2)}m",
        "spark.executor.memory": f"{megabytes}m",
        "spark.executor.cores": "1",
        "spark.local.dir": str(folder),
        "spark.log.level": "OFF",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
    }
    builder = SparkSession.builder.master(f"local-cluster[{EXECUTORS},1,{megabytes}]")
    session = builder.config(map=usual | (settings or {})).getOrCreate()
    wait_until(lambda: len(session.sparkContext.statusTracker().getExecutorInfos()) > EXECUTORS)
    return session


def wait_until(condition, seconds=120):
    """The condition's value, once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value
