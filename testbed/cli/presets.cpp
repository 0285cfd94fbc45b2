// sieve2d presets: lists the built-in scenes.
#include "document/presets.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "document/scene_file.h"

#include <fmt/core.h>

namespace sieve::testbed {

int presetsCommand(const Arguments& arguments) {
    std::vector<std::string> items;
    for (const Preset& preset : presets()) {
        const Header header = parseScene(preset.text, preset.name).header;
        if (arguments.json)
            items.push_back(JsonObject()
                                .addString("name", preset.name)
                                .addString("title", header.name)
                                .addString("description", header.description)
                                .text());
        else
            printLine(fmt::format("{:<16} {}", preset.name, summaryOf(header.description)));
    }
    if (arguments.json)
        printObject(JsonObject().add("presets", jsonLines(items, 2)));
    return exitFine;
}

} // namespace sieve::testbed
