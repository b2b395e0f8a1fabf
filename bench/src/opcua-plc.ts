// The mixer's PLC in a process of its own. Each second, every tag takes the time as its value.
import { SimulatedMixer } from "@sint/simulators";

const [username = "", password = "", tags = "0"] = process.argv.slice(2);
const mixer = await SimulatedMixer.start({ pki: "plc-pki", login: { username, password }, tags: Number(tags) });
setInterval(() => mixer.changeTags(Date.now()), 1000);
console.log(JSON.stringify({ url: mixer.url }));
