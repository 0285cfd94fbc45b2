// Short ways to write scenes and files in tests.
#include "document/helpers/helpers.h"

#include "document/files.h"

#include <fmt/core.h>

#include <sys/wait.h>

#include <cstdlib>

namespace sieve::testbed {

std::string sceneText(std::string members) {
    std::replace(members.begin(), members.end(), '\'', '"');
    return "{\"version\": 1, " + members + "}";
}

Scene sceneOf(std::string members) {
    return parseScene(sceneText(std::move(members)), "test.json");
}

std::string ball(const std::string& name, const std::string& body, const std::string& fixture) {
    const auto more = [](const std::string& members) {
        return members.empty() ? "" : ", " + members;
    };
    return "{'name': '" + name + "'" + more(body) +
           ", 'fixtures': [{'shape': {'type': 'circle', 'radius': 0.5}" + more(fixture) + "}]}";
}

std::string textWith(const std::string& name) {
    return sceneText("'bodies': [" + ball(name) + "]");
}

std::string everyKeyText() { return readFile(SIEVE_SOURCE_DIR "/tests/document/every-key.json"); }

FixtureRef only(const Scene& scene, std::string_view selector) {
    const std::vector<FixtureRef> fixtures = requireFixtures(scene, selector);
    if (fixtures.size() != 1)
        throw std::logic_error(quote(selector) + " picks several fixtures");
    return fixtures[0];
}

const Filter& filterOf(const Scene& scene, std::string_view selector) {
    return findFixture(scene, only(scene, selector))->def.filter;
}

std::string errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

TempFolder::TempFolder(const std::string& stem) {
    std::string pattern = std::filesystem::temp_directory_path() / (stem + "XXXXXX");
    if (!mkdtemp(pattern.data()))
        throw std::runtime_error("cannot make " + pattern);
    path = pattern;
}

TempFolder::~TempFolder() {
    std::error_code error;
    std::filesystem::remove_all(path, error);
}

std::string TempFolder::write(std::string_view name, std::string_view text) const {
    std::filesystem::create_directories((path / name).parent_path());
    writeFileAtomically(path / name, text);
    return *this / name;
}

std::vector<std::string> TempFolder::list() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path))
        names.push_back(entry.path().filename().string());
    std::sort(names.begin(), names.end());
    return names;
}

TempFolder::Outcome TempFolder::run(const std::string& command) const {
    const TempFolder logs;
    // Other engines keep their settings under HOME.
    const int status = std::system(
        fmt::format(
            "cd '{0}' && export HOME='{1}' && ({2}) </dev/null >'{1}/output' 2>'{1}/errors'",
            path.string(), logs.path.string(), command)
            .c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(logs / "output"),
            readFile(logs / "errors")};
}

bool TempFolder::hasProgram(const std::string& name) const {
    return run("command -v " + name).status == 0;
}

} // namespace sieve::testbed
