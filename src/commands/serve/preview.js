// Waits for the next build, then swaps the page in place, which keeps the scroll position.
(async (version) => {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  for (;;) {
    try {
      // A browser allows few connections to one host, so a hidden tab holds none.
      if (document.hidden) await new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
      const hidden = new AbortController();
      document.onvisibilitychange = () => hidden.abort();
      const latest = await (await fetch(`/.version?${version}`, { signal: hidden.signal })).text();
      if (latest === version) continue;
      const response = await fetch(location.pathname);
      version = latest;
      // An editor may take the file away for a moment while it saves.
      if (!response.ok) continue;
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const [x, y] = [scrollX, scrollY];
      const style = page.head.querySelector("style");
      document.title = page.title;
      if (style?.textContent !== document.head.querySelector("style")?.textContent) {
        document.head.replaceChildren(...page.head.querySelectorAll(":not([http-equiv])"));
      }
      document.body.replaceWith(page.body);
      scrollTo(x, y);
    } catch {
      await pause(document.hidden ? 0 : 500);
    }
  }
})(document.currentScript.dataset.version);
