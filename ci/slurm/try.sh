#!/usr/bin/env bash
# Runs submit.sh for two short nights on a Slurm cluster of one node, and checks the campaign.
#
# The cluster has its own folder, key, processes and network, in which there is only loopback, so it
# meets no other Slurm. It needs root, a built lockstep, and Debian's slurmctld, slurmd,
# slurm-client, munge and iproute2.
set -euo pipefail

here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
if [[ ${1:-} != --inside ]]; then
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  # Every daemon ends with the namespace.
  unshare --net --uts --pid --mount-proc --kill-child "$here/try.sh" --inside "$work" && exit
  tail -n 20 "$work"/*.log "$work"/the\ campaign/logs/* >&2
  exit 1
fi

work=$2
hostname localhost
ip link set lo up
# The resolver gives IPv4 addresses only to a host that has one other than 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

chmod 755 "$work"
mkdir "$work/state" "$work/spool"
mungekey --create --keyfile "$work/munge.key"
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
  --pid-file "$work/munge.pid" --seed-file "$work/munge.seed" --log-file "$work/munge.log"

export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<TEXT
ClusterName=lockstep
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
TEXT
slurmctld
slurmd

campaign="$work/the campaign"
for night in 1 2; do
  jobs=$(CPUS=1 "$here/submit.sh" "$campaign" 2 --lowering spirv-to-llvm --backend interp \
    --seed 1 --programs 200)
  echo "Night $night: jobs $jobs"
  for ((waited = 0; waited < 600; ++waited)); do
    [[ -n $(squeue --noheader) ]] || break
    sleep 1
  done
  scontrol show job "${jobs#* }" | grep -o JobState=COMPLETED
  cat "$campaign/logs/${jobs% *}-merge.log"
done

# Two nights of two shards ran 200 programs with each engine, and none counts twice.
grep -q '^8 runs: 800 programs .* [1-9][0-9]* findings' "$campaign/logs/${jobs% *}-merge.log"
[[ -n $(ls "$campaign/corpus/spirv-to-llvm") && -z $(ls "$campaign/shards") ]]
echo "The job array works."
