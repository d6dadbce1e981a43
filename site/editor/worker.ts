import { messageOf } from "../dom.js";
import init, { serveJob } from "./generated/runtime.js";
import type { Job, News } from "./jobs.js";

async function serve({ program, request }: Job): Promise<News> {
  try {
    await init({ module_or_path: program });
    return serveJob(request) ?? new Error("the worker gave no answer");
  } catch (error) {
    return new Error(messageOf(error));
  }
}

addEventListener("message", async ({ data }) => postMessage(await serve(data)));
