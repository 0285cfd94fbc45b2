// All that the window shows: it owns the panels and the state that they share, and lays them out.
#pragma once

#include "panels/body_list.h"
#include "panels/dialogs.h"
#include "panels/event_panel.h"
#include "panels/filter_panel.h"
#include "panels/lesson_panel.h"
#include "panels/miss_panel.h"
#include "panels/profile_panel.h"
#include "panels/scene_view.h"
#include "panels/timeline_panel.h"
#include "panels/top_bar.h"
#include "tools/play_input.h"

namespace sieve::testbed {

class Workspace {
public:
    Workspace(Document document, const Settings& settings, bool paused,
              const std::function<void()>& wake);

    /// One frame of the panels, between ImGui's NewFrame and Render.
    void draw();
    /// What goes on without the user. True if the window has something new to show.
    bool doChores();

    [[nodiscard]] const DrawList& drawList() const { return sceneView_.drawList(); }
    [[nodiscard]] std::string title() const;
    Context& context() { return context_; }
    LessonPanel& lessonPanel() { return lessonPanel_; }
    Files& files() { return files_; }

private:
    void followToolAndSelection();
    void drawLeftPane(PaneRoom room);
    void drawRightPane(PaneRoom room);
    void drawBottomPane(PaneRoom room);

    Context context_;
    Toolbox toolbox_;
    Files files_;
    SceneKeys sceneKeys_;

    TopBar topBar_;
    SceneView sceneView_;
    BodyList bodyList_;
    FilterPanel filterPanel_;
    ProfilePanel profilePanel_;
    TimelinePanel timelinePanel_;
    MissPanel missPanel_;
    EventPanel eventPanel_;
    LessonPanel lessonPanel_{context_, files_};
    Dialogs dialogs_;
    int leftTab_ = 0;
    int bottomTab_ = 0;
    ScenePtr opened_; ///< The document as it was last opened or reloaded.
    ToolKind lastTool_ = ToolKind::Select;
    bool hadJoint_ = false;
    bool wasTyping_ = false;
};

} // namespace sieve::testbed
