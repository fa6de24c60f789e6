on("click", "[data-print]", () => print());
