// The little of htmx that the scripts use, and their own events, for the type checker.

/** The files under js, each as a function. */
declare const scripts: (() => void)[];

declare const htmx: {
  process(root: Element): void;
  swap(ctx: { text: string; target: Element; sourceElement: Element; swap: string }): Promise<void>;
};

interface HtmxRequest {
  sourceElement: Element;
  request: { method: string; body: URLSearchParams };
  response?: { status: number };
  text?: string;
  fetch?(action: string, request: { body: URLSearchParams }): Promise<Response>;
}

/** A form on its way to the server. */
interface Outgoing {
  key: string;
  action: string;
  body: string;
  answered(status: number): void;
}

interface DocumentEventMap {
  "htmx:before:swap": CustomEvent<{ ctx: { text: string }; tasks: { target: Element | null }[] }>;
  "guessroom:frame": CustomEvent<string>;
  "htmx:before:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:after:request": CustomEvent<{ ctx: HtmxRequest }>;
  "guessroom:send": CustomEvent<{ request: Outgoing | undefined; again: boolean }>;
  "guessroom:sound": CustomEvent<string>;
  "guessroom:say": CustomEvent<string>;
  "htmx:config:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:finally:request": CustomEvent<{ ctx: HtmxRequest }>;
}
