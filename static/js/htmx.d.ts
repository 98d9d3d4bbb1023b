// The little of htmx that the scripts use, for the type checker.

declare const htmx: {
  swap(ctx: { text: string; target: Element; sourceElement: Element; swap: string }): Promise<void>;
};

interface HtmxRequest {
  sourceElement: Element;
  request: { method: string; body: URLSearchParams; headers: Record<string, string>; abort(): void };
  response?: { status: number };
  text?: string;
}

interface DocumentEventMap {
  "htmx:before:swap": CustomEvent<{ ctx: { text: string }; tasks: { target: Element | null }[] }>;
  "guessroom:frame": CustomEvent<string>;
  "htmx:before:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:after:request": CustomEvent<{ ctx: HtmxRequest }>;
  "guessroom:say": CustomEvent<string>;
  "htmx:config:request": CustomEvent<{ ctx: HtmxRequest }>;
  "htmx:finally:request": CustomEvent<{ ctx: HtmxRequest }>;
}
