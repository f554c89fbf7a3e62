from .analysis import analyse as analyse
from .diagnostics import diagnose as diagnose
from .new_case import predict_case as predict_case
from .overview import preview as preview
from .script import plain_code as plain_code
from .sentences import explain as explain
from .upload import upload_box as upload_box
from .validation import cross_validate as cross_validate
