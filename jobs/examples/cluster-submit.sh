#!/usr/bin/env bash
# Runs a nimsum job in cluster mode, and exits with the job's own exit code.
#
#   jobs/examples/cluster-submit.sh MASTER SUMMARY [SPARK-SUBMIT OPTIONS] -- COMMAND [OPTIONS]
#
# In cluster mode spark-submit can return 0 after a failure, so the outcome is read from the summary.
# SUMMARY is a file on a disk that this machine and the cluster share. A standalone cluster must
# also see this checkout's jar at the same path. All paths must be absolute.
set -euo pipefail
home=$(cd "$(dirname "$0")/../.." && pwd)
master=$1 summary=$2
shift 2

rm -f "$summary"
"$home/jobs/nimsum" --master "$master" --deploy-mode cluster \
  --properties-file "$home/conf/cluster.properties" "$@" --summary "$summary" >&2 || true

if [[ ! -f $summary ]]; then
  echo "The driver wrote no summary: it did not start, or was killed. See its log." >&2
  exit 4
fi
cat "$summary"
exit "$(sed -n 's/.*"exit_code" *: *\([0-9]*\).*/\1/p' "$summary")"
