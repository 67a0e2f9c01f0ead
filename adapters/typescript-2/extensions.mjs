// What the application does with the SDK's extensions for tasks and events.
import { EventsClientExtension } from "@modelcontextprotocol/client/ext/events";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";

/**
 * @import * as mcp from "@modelcontextprotocol/client"
 * @import { Deliver, Setup } from "./commands.mjs"
 * @import { Option } from "./options.mjs"
 */

/** @type {Record<string, Option>} */
export const EVENT_OPTIONS = {};

export class Tasks {
  extension = new TasksClientExtension();

  /** @param {(request: {method: string, params?: any}) => any} answer Answers one input request. */
  constructor(answer) {
    this.answer = answer;
  }

  /**
   * The SDK polls. Answering a task's input requests, and cancelling it, are left to the application.
   * @param {mcp.CallToolRequestParams} params
   * @param {mcp.RequestOptions} options
   */
  async run(params, options) {
    const tasks = this.extension;
    const outcome = await tasks.callTool(params, options);
    if (outcome.kind === "result") return outcome.result;
    const { taskId } = outcome.task;
    const answered = new Set();
    try {
      const task = await tasks.waitFor(taskId, {
        signal: options.signal,
        onUpdate: async (task) => {
          if (task.status !== "input_required") return;
          const open = Object.entries(task.inputRequests).filter(([key]) => !answered.has(key));
          if (open.length === 0) return;
          for (const [key] of open) answered.add(key);
          await tasks.update(taskId, Object.fromEntries(open.map(([key, request]) => [key, this.answer(request)])));
        },
      });
      if (task.status === "completed") return task.result;
      throw new Error(task.status === "failed" ? task.error.message : "the task was cancelled");
    } catch (error) {
      if (options.signal?.aborted) await tasks.cancel(taskId);
      throw error;
    }
  }
}

export class Events {
  /** @param {Setup["options"]} chosen */
  constructor(chosen = {}) {
    this.chosen = chosen;
    this.extension = new EventsClientExtension();
  }

  /**
   * @param {{name: string, arguments?: Record<string, unknown>, cursor?: string}} command
   * @param {AbortSignal} signal
   * @param {Deliver} deliver
   */
  async subscribe({ name, arguments: given, cursor }, signal, deliver) {
    const onGap = () => deliver({ gap: true });
    const subscription = await this.extension.subscribe({ name, arguments: given, cursor, onGap });
    signal.addEventListener("abort", () => subscription.cancel());
    const follow = async () => {
      for await (const event of subscription) deliver(event);
      throw new Error("the subscription has ended");
    };
    follow().catch(deliver);
  }
}
