#pragma once

#include "plan/placement.h"
#include "workflows/launch/launch.h"
#include "workflows/sweeps/sweep.h"

#include <set>

/// The one way from a user's request to a job, a sweep or a deployment.
namespace sortie::core {

/// The most that may be typed as a budget in US dollars, and as a time limit: what a spec may hold.
inline constexpr double mostBudget = 1e9;
inline constexpr double mostHours = 1e9;

/// Makes a plan, on any thread.
using Planner = std::function<Result<Plan>(std::stop_token)>;

struct LaunchRequest {
    Plan plan; ///< For a sweep, its first trial's, which stands for them all.
    QString target;
    std::optional<Sweep> sweep;
};

struct Question {
    /// A secret is answered by saving its value. The launch looks for that value again.
    enum class Kind { UnreadParams, LargeUpload, Secret, OtherGpus, Grace, NoLimit, KeyOnMachine, Price };

    Kind kind;
    QString text;

    [[nodiscard]] bool isAboutRenting() const { return kind >= Kind::Grace; }
};

struct Answers {
    std::set<Question::Kind> agreed;
    double graceHours = 0;
};

struct Proposal : LaunchRequest {
    Review review;
    QString secretProblem;

    /// Those without an answer, in the order to ask them. They are derived at each call, so a plan that was
    /// made anew brings its own. One that has not been reviewed yet has only the plan's.
    [[nodiscard]] QList<Question> questions(const Answers &answers = {}) const;
};

/// Reviews the request on its target. It leaves nothing behind and spends nothing.
Result<Proposal> propose(jobs::Context &context, LaunchRequest request, const std::stop_token &stop);

/// Refuses while a question is open. Returns the id of the job or sweep.
Result<QString> launch(jobs::Context &context, Proposal proposal, const Answers &answers,
                       const LaunchOptions &how);

} // namespace sortie::core
