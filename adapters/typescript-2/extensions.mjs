// What the application does with the SDK's extensions for tasks and events.
import { EventsClientExtension } from "@modelcontextprotocol/client/ext/events";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import { detailsOf } from "./commands.mjs";

/**
 * @import * as mcp from "@modelcontextprotocol/client"
 * @import { EventSubscription } from "@modelcontextprotocol/client/ext/events"
 * @import { Deliver, Setup } from "./commands.mjs"
 * @import { Option } from "./options.mjs"
 */

/** @type {Record<string, Option>} */
export const EVENT_OPTIONS = {
  // `Events` reads these three itself.
  eventsDelivery: {},
  eventsMaxAgeMs: {},
  eventsPollFloorMs: {},
  eventsOnDemand: { use: (count, { subscriber }) => subscriber.take(count) },
  eventsProblems: {
    install(_, { client, subscriber }) {
      client.onerror = (error) => subscriber.problems.push({ message: error.message, ...detailsOf(error) });
    },
    use: (_, { subscriber }) => ({ problems: subscriber.problems.splice(0) }),
  },
};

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
  /** @type {object[]} What the SDK has reported without ending a subscription. */
  problems = [];
  /** @type {{subscription: EventSubscription, events: AsyncIterator<object>} | undefined} */
  latest;
  gaps = 0;

  /** @param {Setup["options"]} chosen */
  constructor(chosen = {}) {
    this.chosen = chosen;
    this.extension = new EventsClientExtension({ pollIntervalFloorMs: chosen.eventsPollFloorMs });
  }

  /**
   * @param {{name: string, arguments?: Record<string, unknown>, cursor?: string}} command
   * @param {AbortSignal} signal
   * @param {Deliver} deliver
   */
  async subscribe({ name, arguments: given, cursor }, signal, deliver) {
    const { eventsDelivery: delivery, eventsMaxAgeMs: maxAgeMs, eventsOnDemand } = this.chosen;
    /** @param {string | null} cursor */
    const onGap = (cursor) => {
      this.gaps += 1;
      deliver({ gap: true, cursor });
    };
    const subscription = await this.extension.subscribe({ name, arguments: given, cursor, delivery, maxAgeMs, onGap });
    signal.addEventListener("abort", () => subscription.cancel());
    const follow = async () => {
      for await (const event of subscription) deliver(event);
      throw new Error("the subscription has ended");
    };
    if (eventsOnDemand) this.latest = { subscription, events: subscription[Symbol.asyncIterator]() };
    else follow().catch(deliver);
  }

  /**
   * Takes events from the latest subscription, and tells where that then stands.
   * @param {number} count
   */
  async take(count) {
    if (!this.latest) throw new Error("there is no subscription");
    const { subscription, events } = this.latest;
    let last;
    for (let taken = 0; taken < count; taken++) {
      const { done, value } = await events.next();
      if (done) throw new Error("the subscription has ended");
      last = value;
    }
    return { last, cursor: subscription.cursor, delivery: subscription.deliveryMode, gaps: this.gaps };
  }
}
