"""The tasks, one a file."""

from demo.task import Task
from demo.tasks.portals import Portals
from demo.tasks.receipts import Receipts
from demo.tasks.reminders import Reminders
from demo.tasks.stays import Stays

TASKS: dict[str, Task] = {task.name: task for task in (Receipts(), Stays(), Portals(), Reminders())}
