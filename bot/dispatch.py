"""Running a request's route: for whom it may run, and on which bid."""

from bot.commands import Routes
from bot.features.replies import PUBLIC
from bot.features.which_bid import ask_which
from bot.task import Task
from reqcore.usecases.bids import in_thread
from reqcore.usecases.desk import SeveralBidsError


def dispatch(task: Task, routes: Routes) -> None:
    route = routes[task.request.action]
    args = {name: value for name, value in task.request.args.items() if name != PUBLIC}
    if route.guarded:
        task.guard.check_asker(task.job.created, route.members_only)
    # In a bid's thread, a command that names no bid means that one.
    if args.get("bid") == "" and (here := in_thread(task.desk, task.request.thread)):
        args["bid"] = here.id
    try:
        route.run(task, **args)
    except SeveralBidsError as error:
        if "bid" not in args:
            raise
        ask_which(task, error, route.changes)
