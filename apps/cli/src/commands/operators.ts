import { readKeyId } from "@sint/gateway-server";
import { connect } from "../connect.js";
import { must, type Options, type Report, shortKey, table } from "../report.js";

export async function enrol(pub: string, options: Options & { name: string; newPerson?: true }): Promise<Report> {
  const operator = await (await connect(options)).operators.enrol(must(readKeyId(pub)), options.name.trim(), {
    isNewPerson: options.newPerson === true,
  });
  return { json: operator, text: `Enrolled ${operator.key} as the operator ${operator.name}` };
}

export async function remove(pub: string, options: Options): Promise<Report> {
  const operator = await (await connect(options)).operators.remove(must(readKeyId(pub)));
  return { json: operator, text: `Removed the key ${operator.key} of ${operator.name}` };
}

export async function list(options: Options): Promise<Report> {
  const operators = await (await connect(options)).operators.list();
  const rows = operators.map(({ key, name, enrolled }) => [
    key,
    name,
    enrolled ? `enrolled by ${shortKey(enrolled.by)}` : "the configuration",
  ]);
  return { json: operators, text: table(["KEY", "NAME", "FROM"], rows, "This key sees no operator") };
}
