import { t } from "../model/language";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

const TOKEN = "rpav-token";

export function keepToken(token: string): void {
  localStorage.setItem(TOKEN, token);
}

let tellUnknownToken = (): void => undefined;

/** For any request but those that ask about the token, or for one. */
export function onUnknownToken(listener: () => void): void {
  tellUnknownToken = listener;
}

export function failedWith(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** A tag for paths: each value stays one part. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function query(members: Record<string, string | number | undefined>): string {
  const given = Object.entries(members).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

export async function send(
  method: string,
  address: string,
  body?: Blob | object,
): Promise<Response> {
  const response = await fetch(`/api${address}`, {
    method,
    headers: { Authorization: `Bearer ${localStorage.getItem(TOKEN)}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(
      t(
        "rpav does not answer. Is it still running?",
        "rpav ne répond pas. Est-il toujours lancé ?",
      ),
      0,
    );
  });
  if (response.ok) return response;
  if (
    response.status === 401 &&
    address !== "/sign-in" &&
    `${method} ${address}` !== "GET /session"
  )
    tellUnknownToken();
  throw new ApiError(((await response.json()) as { error: string }).error, response.status);
}

export async function get<T>(address: string): Promise<T> {
  return (await send("GET", address)).json() as Promise<T>;
}

export async function post<T = unknown>(address: string, body: Blob | object = {}): Promise<T> {
  return (await send("POST", address, body)).json() as Promise<T>;
}
