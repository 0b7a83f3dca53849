// A real Slurm with two nodes, for a process that has a network of its own.

import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

export async function run(program, ...words) {
  return (await promisify(execFile)(program, words)).stdout;
}

export async function until(holds) {
  for (const deadline = Date.now() + 200_000; !(await holds().catch(() => false)); await setTimeout(50)) {
    if (Date.now() > deadline) {
      throw new Error(`it never came to ${holds}`);
    }
  }
}

function settings(folder) {
  return `ClusterName=croft
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=${folder}/munge.socket,cred_expire=10
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
SlurmdTimeout=10
ReturnToService=2
JobRequeue=1
MailProg=/bin/true
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/%n
SlurmctldPidFile=${folder}/controller.pid
SlurmdPidFile=${folder}/%n.pid
NodeName=one NodeHostname=localhost NodeAddr=127.0.0.1 Port=17001 CPUs=1
NodeName=two NodeHostname=localhost NodeAddr=127.0.0.1 Port=17002 CPUs=1
PartitionName=all Nodes=one,two Default=YES
`;
}

/** Sets SLURM_CONF. Each daemon has its own process namespace, so a node dies with all that runs on it. */
export async function startCluster(test) {
  const folder = await mkdtemp(join(tmpdir(), "croft-slurm-"));
  const kills = new Map();
  test.after(async () => {
    await Promise.all([...kills.values()].map((kill) => kill()));
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const start = (name, ...words) => {
    const daemon = spawn("unshare", ["--pid", "--fork", "--kill-child", "--mount-proc", ...words], { stdio: "ignore" });
    const ended = once(daemon, "close");
    kills.set(name, () => (daemon.kill("SIGKILL") ? ended : undefined));
  };
  await run("ip", "link", "set", "lo", "up");
  // With only 127.0.0.1, the C library looks up no address.
  await run("ip", "address", "add", "127.0.0.2/8", "dev", "lo");
  await chmod(folder, 0o755);
  await Promise.all(["state", "one", "two"].map((name) => mkdir(join(folder, name))));
  await writeFile(join(folder, "munge.key"), randomBytes(128), { mode: 0o600 });
  await writeFile(join(folder, "cgroup.conf"), "CgroupPlugin=cgroup/v1\n");
  process.env.SLURM_CONF = join(folder, "slurm.conf");
  await writeFile(process.env.SLURM_CONF, settings(folder));

  const own = (option, ending) => `--${option}=${folder}/munge.${ending}`;
  start(
    "munge",
    "munged",
    "--foreground",
    "--force",
    own("socket", "socket"),
    own("key-file", "key"),
    own("pid-file", "pid"),
    own("seed-file", "seed"),
  );
  await until(() => run("munge", "--no-input", own("socket", "socket")));
  start("controller", "slurmctld", "-D");
  for (const node of ["one", "two"]) {
    start(node, "slurmd", "-D", "-N", node);
  }
  await until(async () => (await run("sinfo", "--noheader", "--format=%D %T")) === "2 idle\n");
  return { kill: (node) => kills.get(node)() };
}
