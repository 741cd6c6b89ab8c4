#pragma once

#include "jobs/context.h"

namespace sortie::core {

/// Work for a Background that calls a core function with the store, copies of `arguments`, and the stop token
/// if it takes one. This is how the window acts on the store without holding it.
template <typename Outcome, typename... Parameters, typename... Arguments>
auto withStore(std::shared_ptr<jobs::Context> context,
               Outcome (*function)(const store::Store &, Parameters...), Arguments... arguments)
{
    return [=]([[maybe_unused]] const std::stop_token &stop) {
        if constexpr (sizeof...(Parameters) > sizeof...(Arguments))
            return function(context->store(), arguments..., stop);
        else
            return function(context->store(), arguments...);
    };
}

} // namespace sortie::core
