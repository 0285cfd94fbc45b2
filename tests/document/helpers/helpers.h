// Short ways to write scenes and files in tests.
#pragma once

#include "document/edit.h"
#include "document/error.h"
#include "document/helpers/temp_folder.h"
#include "document/scene_file.h"
#include "document/selector.h"

#include <functional>

namespace sieve::testbed {

/// A scene from the members of its top object, all but the version. Single quotes stand for double.
Scene sceneOf(std::string members);
/// The whole text that sceneOf() parses.
std::string sceneText(std::string members);

/// A body with one round fixture; both arguments are further members of the two.
std::string ball(const std::string& name, const std::string& body = "",
                 const std::string& fixture = "");

/// The text of a scene with one ball of that name.
std::string textWith(const std::string& name);

/// The text of a version 1 scene that uses every key.
std::string everyKeyText();

/// The one fixture that a selector picks.
FixtureRef only(const Scene& scene, std::string_view selector);
const Filter& filterOf(const Scene& scene, std::string_view selector);

/// The message of the InputError that `work` throws, or "no error".
std::string errorOf(const std::function<void()>& work);

bool mentions(std::string_view text, std::string_view part);

} // namespace sieve::testbed
