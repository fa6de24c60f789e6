"""Each phone has a browser profile to itself. A used one is wiped and lent again, since it is warm."""

SCREEN = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
# The flash over whatever is tapped takes many frames to fade.
NO_FLASH = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { -webkit-tap-highlight-color: transparent }");
  document.adoptedStyleSheets = [sheet];
}"""
HAS_REAL_CLOCK = "String(setTimeout).includes('[native code]')"


class Profiles:
    def __init__(self, chromium, address):
        self.chromium, self.address, self.spare, self.lent = chromium, address, [], []

    def lend(self, **options):
        """A Playwright context. One with options is new, and is not lent again."""
        context = self._wiped(self.spare.pop()) if self.spare and not options else self._new(options)
        self.lent.append((context, not options))
        return context

    def take_back(self):
        while self.lent:
            context, is_plain = self.lent.pop()
            # Playwright cannot take a faked clock out again.
            if is_plain and context.pages[0].evaluate(HAS_REAL_CLOCK):
                for page in context.pages[1:]:
                    page.close()
                self.spare.append(context)
            else:
                context.close()

    def _new(self, options):
        context = self.chromium.new_context(base_url=self.address, **SCREEN, **options)
        context.add_init_script(NO_FLASH)
        if not options:
            # This tab keeps the site's process alive, with its fonts and compiled scripts.
            context.new_page().goto("/healthz")
        return context

    def _wiped(self, context):
        context.unroute_all(behavior="ignoreErrors")
        context.set_offline(False)
        context.clear_cookies()
        context.pages[0].evaluate("localStorage.clear()")
        return context
