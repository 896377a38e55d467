"""`/assign`: recommending an owner for a task, and recording who took it."""
