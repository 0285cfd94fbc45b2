// What every importer needs to put a scene together.
#pragma once

#include "document/scene.h"

#include <filesystem>
#include <set>

namespace sieve::testbed {

/// What an import could not carry over, gathered so that each kind of loss is one sentence.
class Losses {
public:
    /// `what` has no full stop. It is followed by a colon and its items, if there are any.
    void add(std::string_view what, std::string item = {});
    /// In the order in which they first came up.
    [[nodiscard]] std::vector<std::string> sentences() const;

private:
    struct Loss {
        std::string what;
        std::vector<std::string> items{};
        std::set<std::string> known{};
    };
    std::vector<Loss> losses_;
    std::map<std::string, std::size_t, std::less<>> numbers_;
};

/// Why a shape cannot be used, or empty if it can.
std::string faultInShape(const Shape& shape, float density = FixtureDef().density);

/// Numbers the names that repeat.
void setLayers(Scene& scene, std::vector<Layers::Name> layers);
/// Numbers the names that repeat. Throws InputError if there are too many bodies.
void setBodies(Scene& scene, std::vector<Body> bodies);

/// Like setBodies(), but first sets them out in labelled rows, apart and without gravity, so that
/// each stays where it is put until the user pulls it into another.
void setLineUp(Scene& scene, std::vector<Body> bodies);

/// The text without its byte-order mark. Throws FileError if it is not text at all.
std::string_view plainText(std::string_view text, const std::filesystem::path& path,
                           std::string_view ifBinary);

/// The name of the folder that `path` leads to, even if it is "." or empty.
std::string folderName(const std::filesystem::path& path);

} // namespace sieve::testbed
