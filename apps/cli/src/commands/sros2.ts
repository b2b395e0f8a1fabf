import { configuredBridge } from "../asset-bridge.js";
import { Halt, type Options, type Report } from "../report.js";

export async function sros2(asset: string, options: Options): Promise<Report> {
  const policy = (await configuredBridge(asset, options))?.accessPolicy?.(asset);
  if (!policy) throw new Halt("NOT_FOUND", `The configuration has no asset ${asset} with bridge: ros2`);
  return { json: { policy }, text: policy.trimEnd() };
}
